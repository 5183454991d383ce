import { UserError } from '../../src-shared/errors.ts';

/** Three times the screen's size is about 300 dots an inch. */
const SHARP_SCALE = 3;
/** What a canvas can hold in every browser. */
const [LONGEST_SIDE, MOST_PIXELS] = [32_000, 120_000_000];

export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { width, height } = image;
  const room = Math.min(
    LONGEST_SIDE / Math.max(width, height),
    Math.sqrt(MOST_PIXELS / width / height),
  );
  if (room < 1)
    throw new UserError('This figure is too large for PNG. Choose fewer sentences, or SVG.');
  const scale = Math.min(SHARP_SCALE, room);
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
