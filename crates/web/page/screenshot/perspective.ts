// Where a point of a board lies in a picture that may show it at an angle.

export type Point = readonly [x: number, y: number];

/** Clockwise from the top left. */
export type Corners = readonly [Point, Point, Point, Point];

/** Takes a point of the board, with both coordinates from 0 to 1, to the picture. */
export type Projection = (across: number, down: number) => Point;

/** The projective map from the unit square (Heckbert, Fundamentals of Texture Mapping, 2.2.3). */
export function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: Corners): Projection {
  // These sums are 0 for a parallelogram, and the map is then affine.
  const sumX = x0 - x1 + x2 - x3;
  const sumY = y0 - y1 + y2 - y3;
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (sumX * (y3 - y2) - sumY * (x3 - x2)) / determinant;
  const h = (sumY * (x1 - x2) - sumX * (y1 - y2)) / determinant;
  return (across, down) => {
    const weight = g * across + h * down + 1;
    return [
      (x0 + (x1 - x0 + g * x1) * across + (x3 - x0 + h * x3) * down) / weight,
      (y0 + (y1 - y0 + g * y1) * across + (y3 - y0 + h * y3) * down) / weight,
    ];
  };
}

/** Whether the outline turns right at every corner, as any view of a rectangle does. */
export function isConvex([a, b, c, d]: Corners): boolean {
  const turnsRight = ([x0, y0]: Point, [x1, y1]: Point, [x2, y2]: Point): boolean =>
    (x1 - x0) * (y2 - y1) > (y1 - y0) * (x2 - x1);
  return turnsRight(a, b, c) && turnsRight(b, c, d) && turnsRight(c, d, a) && turnsRight(d, a, b);
}

export function distance([x0, y0]: Point, [x1, y1]: Point): number {
  return Math.hypot(x1 - x0, y1 - y0);
}

/** The board's mean width and height in pixels. */
export function sidesOf([a, b, c, d]: Corners): [width: number, height: number] {
  return [(distance(a, b) + distance(d, c)) / 2, (distance(a, d) + distance(b, c)) / 2];
}

export function withCorner(corners: Corners, index: number, point: Point): Corners {
  return corners.with(index, point) as unknown as Corners;
}
