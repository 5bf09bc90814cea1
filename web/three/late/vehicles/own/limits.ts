// The limits of a user's model, and the error for one that cannot be used.
import { LanewayError } from '../../../../core/errors.ts';

export const MAX_MEGABYTES = 64;
export const MAX_TRIANGLES = 500_000;
export const MAX_GROUPS = 32;

export const invalidModel = (reason: string, cause?: unknown): LanewayError =>
  new LanewayError('invalid-model', `The model cannot be used. ${reason}`, cause ? { cause } : {});

export function checkTriangles(count: number): void {
  if (count > MAX_TRIANGLES) throw invalidModel(`It has more than ${MAX_TRIANGLES} triangles.`);
}

export function checkBytes(count: number): void {
  if (count > MAX_MEGABYTES * 2 ** 20) throw invalidModel(`It is larger than ${MAX_MEGABYTES} MiB.`);
}
