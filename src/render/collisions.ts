export const renderCollisions = (r: unknown, t: unknown): string => '';
