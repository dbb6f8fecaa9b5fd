const setting = process.env.PLANDIFF_SEED || "1";
if (!/^\d{1,9}$/.test(setting)) {
  throw new Error(`PLANDIFF_SEED is ${setting}, expected a whole number of up to 9 digits.`);
}

/** The seed of every property test. It is fixed, so that a run can be repeated. */
export const seed = Number(setting);
