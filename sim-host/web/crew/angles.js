// Angles. They are in degrees everywhere, and a crew is shown mils: 6,400 to the circle.

export const MILS_PER_DEGREE = 6400 / 360;

export const toRadians = (degrees) => (degrees * Math.PI) / 180;

export const toDegrees = (radians) => (radians * 180) / Math.PI;

/** The shortest turn from one bearing to another, clockwise positive. */
export const turnBetween = (from_deg, to_deg) => ((((to_deg - from_deg) % 360) + 540) % 360) - 180;

/** A bearing as four figures of mils. */
export const milsText = (degrees) => String(((Math.round(degrees * MILS_PER_DEGREE) % 6400) + 6400) % 6400).padStart(4, "0");
