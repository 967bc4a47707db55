// Where the module's pictures end up.

/** Gives the function that the module calls with each picture for this canvas. */
export function surfaceOf(canvas: HTMLCanvasElement) {
  const context = canvas.getContext("2d", { alpha: false });
  return {
    /** `rgba` is a view of the module's memory, valid only during the call. */
    show(rgba: Uint8ClampedArray<ArrayBuffer>, width: number, height: number): void {
      if (canvas.width !== width || canvas.height !== height) {
        Object.assign(canvas, { width, height });
      }
      context?.putImageData(new ImageData(rgba, width, height), 0, 0);
    },
  };
}
