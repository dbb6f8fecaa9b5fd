/** The reasons for which a service can refuse a message. */
export type Refusal =
  "token" | "recipient" | "window" | "billing" | "rate-limit" | "too-long" | "refused";

/** An error as a service reports it. */
export interface ServiceError {
  code?: number;
  /** Absent if the code is not one that we know. */
  cause?: Refusal;
  detail: string;
  /** The factor by which the wait grows between tries, if the service asks for one. */
  backOff?: number;
}

/** What differs between the services: how to make a request, and how to read the reply. */
export interface Service {
  name: string;
  url: string;
  headers: Record<string, string>;
  /** The request body for one message. */
  encode(message: string): string;
  /** Reads a reply's JSON. Returns `undefined` if it does not look like this service's reply. */
  decode(json: unknown): { id?: string; error?: ServiceError } | undefined;
  /** What the user can do about the refusals whose remedy depends on the service. */
  advice: Record<"token" | "recipient", string>;
}

/** Looks up the refusal that an error code stands for. */
export function causeOf(
  code: number | undefined,
  codes: Partial<Record<Refusal, number[]>>,
): Refusal | undefined {
  const causes = Object.keys(codes) as Refusal[];
  return causes.find((cause) => code !== undefined && codes[cause]?.includes(code));
}
