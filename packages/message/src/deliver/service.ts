/** The refusals that a service can give. */
export type Refusal = "token" | "recipient" | "window" | "rate-limit" | "too-long" | "refused";

/** A service's own account of why it did not take a message. */
export interface ServiceError {
  code?: number;
  /** Absent if the code is not one that we know. */
  cause?: Refusal;
  detail: string;
  /** The factor by which the wait grows between tries, if the service asks for one. */
  backOff?: number;
}

/** What differs between the services: the request, and the reading of the reply. */
export interface Service {
  name: string;
  url: string;
  headers: Record<string, string>;
  /** The request body for one message. */
  encode(message: string): string;
  /** Reads a reply's JSON. Gives nothing if it is not this service's reply. */
  decode(json: unknown): { id?: string; error?: ServiceError } | undefined;
  /** What the user can do about the refusals whose cure depends on the service. */
  advice: Record<"token" | "recipient", string>;
}

/** Finds the refusal whose list holds a code. */
export function causeOf(
  code: number | undefined,
  codes: Partial<Record<Refusal, number[]>>,
): Refusal | undefined {
  const causes = Object.keys(codes) as Refusal[];
  return causes.find((cause) => code !== undefined && codes[cause]?.includes(code));
}
