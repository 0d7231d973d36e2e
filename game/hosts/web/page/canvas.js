// Carries out the drawing commands of canvas.py. They come in layout units.

const FONT = '"Collision Lab", sans-serif';
const LETTERING = "geometricPrecision"; // or hinting would close the gaps between small words
const BASELINE = 0.346; // of the font's size, below the middle of a line
const FAR = 1e5; // pixels: a ball can go further than a path can
// Discs this small and this many are quicker as one picture than as a path each.
const LARGEST_DOT = 4; // pixels
const FEWEST_DOTS = 2000;

/** @typedef {Float64Array} Numbers */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} drawAgain for when a picture has been decoded
 */
export function painterOn(canvas, drawAgain) {
  const pen = penOf(canvas);
  const ruler = penOf(document.createElement("canvas"));
  ruler.textRendering = LETTERING;
  /** @type {HTMLCanvasElement[]} */
  const backdrops = [];
  /** @type {Map<number, ImageBitmap | null>} */
  const pictures = new Map();
  const sheet = document.createElement("canvas");
  /** @type {Iterator<string>} */
  let words = [].values();
  let scale = 1;

  /**
   * On whole pixels, so that edges are sharp and neighbors meet.
   * @param {ArrayLike<number>} box
   * @returns {[number, number, number, number]}
   */
  function pixels(box, at = 0) {
    const left = Math.round(box[at] * scale);
    const top = Math.round(box[at + 1] * scale);
    const right = Math.round((box[at] + box[at + 2]) * scale);
    const bottom = Math.round((box[at + 1] + box[at + 3]) * scale);
    return [left, top, Math.max(right - left, 0), Math.max(bottom - top, 0)];
  }

  /** @param {number} width */
  const thickness = (width) => Math.max(1, Math.round(width * scale - 0.01));
  /** @param {number} units */
  const near = (units) => Math.max(-FAR, Math.min(units * scale, FAR));

  /** @param {number} color */
  function fillPath(color) {
    pen.fillStyle = cssColor(color);
    pen.fill();
  }

  /**
   * @param {number} color
   * @param {number} width
   */
  function strokePath(color, width) {
    pen.strokeStyle = cssColor(color);
    pen.lineWidth = width;
    pen.stroke();
  }

  /** @param {Numbers} points an origin, and then places relative to it */
  function trace(points) {
    for (let at = 2; at < points.length; at += 2) {
      pen.lineTo(near(points[0] + points[at]), near(points[1] + points[at + 1]));
    }
  }

  /**
   * One picture of them all. Where two meet in a pixel, their coverage adds up.
   * @param {Numbers} centers
   * @param {number} radius in pixels
   * @param {number} color
   */
  function dots(centers, radius, color) {
    const half = Math.ceil(radius) + 1;
    let [left, top, right, bottom] = [FAR, FAR, 0, 0];
    const shown = [];
    for (let at = 0; at < centers.length; at += 2) {
      const x = centers[at] * scale;
      const y = centers[at + 1] * scale;
      if (x < -half || y < -half || x > canvas.width + half || y > canvas.height + half) continue;
      shown.push(x, y);
      left = Math.min(left, Math.floor(x) - half);
      top = Math.min(top, Math.floor(y) - half);
      right = Math.max(right, Math.ceil(x) + half);
      bottom = Math.max(bottom, Math.ceil(y) + half);
    }
    if (!shown.length) return;
    const picture = new ImageData(right - left, bottom - top);
    const { data, width, height } = picture;
    const clear = Uint8Array.of(color >> 16, color >> 8, color, 0);
    new Uint32Array(data.buffer).fill(new Uint32Array(clear.buffer)[0]);
    const reach = radius + 0.5;
    for (let at = 0; at < shown.length; at += 2) {
      const x = shown[at] - left - 0.5;
      const y = shown[at + 1] - top - 0.5;
      for (let row = Math.ceil(y - reach); row < y + reach; row++) {
        for (let column = Math.ceil(x - reach); column < x + reach; column++) {
          const depth = reach - Math.sqrt((column - x) * (column - x) + (row - y) * (row - y));
          if (depth > 0) data[4 * (row * width + column) + 3] += 255 * depth;
        }
      }
    }
    if (sheet.width < width || sheet.height < height) Object.assign(sheet, { width, height });
    sheet.getContext("2d")?.putImageData(picture, 0, 0);
    pen.drawImage(sheet, 0, 0, width, height, left, top, width, height);
  }

  /** @type {Record<string, (numbers: Numbers) => void>} */
  const commands = {
    clip(box) {
      pen.save();
      pen.rect(...pixels(box));
      pen.clip();
    },
    unclip: () => pen.restore(),
    keep(numbers) {
      const [left, top, width, height] = pixels(numbers);
      backdrops[numbers[4]] ??= document.createElement("canvas");
      const copy = Object.assign(backdrops[numbers[4]], { width, height });
      penOf(copy).drawImage(canvas, -left, -top);
    },
    recall(numbers) {
      const [left, top, width, height] = pixels(numbers);
      if (width && height) pen.drawImage(backdrops[numbers[4]], left, top);
    },
    fill(numbers) {
      pen.roundRect(...pixels(numbers, 1), numbers[5] * scale);
      fillPath(numbers[0]);
    },
    outline(numbers) {
      const [left, top, width, height] = pixels(numbers, 1);
      const line = thickness(numbers[6]);
      const corner = Math.max(numbers[5] * scale - line / 2, 0);
      pen.roundRect(left + line / 2, top + line / 2, width - line, height - line, corner);
      strokePath(numbers[0], line);
    },
    dim(numbers) {
      pen.globalAlpha = numbers[5];
      pen.rect(...pixels(numbers, 1));
      fillPath(numbers[0]);
      pen.globalAlpha = 1;
    },
    rule([color, x, y, endX, endY, width]) {
      const [left, top, across, down] = pixels([x, y, endX - x, endY - y]);
      const line = thickness(width);
      if (y === endY) pen.rect(left, top - (line >> 1), across, line);
      else pen.rect(left - (line >> 1), top, line, down);
      fillPath(color);
    },
    discs(numbers) {
      const radius = Math.max(numbers[1] * scale, 0);
      if (radius <= LARGEST_DOT && numbers.length > 2 * FEWEST_DOTS) {
        dots(numbers.subarray(2), radius, numbers[0]);
        return;
      }
      pen.fillStyle = cssColor(numbers[0]);
      // One path for each, since a lone circle is drawn far faster than a path of many.
      for (let at = 2; at < numbers.length; at += 2) {
        pen.beginPath();
        pen.arc(near(numbers[at]), near(numbers[at + 1]), radius, 0, 2 * Math.PI);
        pen.fill();
      }
    },
    ring([color, x, y, radius, width]) {
      const line = Math.min(width, radius);
      pen.arc(near(x), near(y), Math.max(radius - line / 2, 0) * scale, 0, 2 * Math.PI);
      strokePath(color, line * scale);
    },
    polygon(numbers) {
      trace(numbers.subarray(1));
      fillPath(numbers[0]);
    },
    line(numbers) {
      trace(numbers.subarray(2));
      pen.lineJoin = "round";
      strokePath(numbers[0], numbers[1] * scale);
    },
    steps(numbers) {
      const line = thickness(numbers[1]);
      /** @param {number} units */
      const sharp = (units) => Math.floor(near(units)) + (line % 2) / 2;
      for (let at = 2; at < numbers.length; at += 2) {
        pen.lineTo(sharp(numbers[at]), sharp(numbers[at + 1]));
      }
      pen.lineJoin = "miter";
      strokePath(numbers[0], line);
    },
    load([number]) {
      const file = Uint8Array.from(atob(words.next().value), (letter) => letter.charCodeAt(0));
      if (pictures.has(number)) return;
      pictures.set(number, null);
      createImageBitmap(new Blob([file]))
        .then((picture) => pictures.set(number, picture))
        .then(drawAgain, console.warn);
    },
    picture([number, x, y, width, height, turn, isMirrored]) {
      const picture = pictures.get(number);
      if (!picture) return;
      const size = scale * Math.min(width / picture.width, height / picture.height);
      pen.save();
      pen.translate(near(x), near(y));
      pen.rotate((-turn * Math.PI) / 180);
      pen.scale(isMirrored ? -size : size, size);
      pen.imageSmoothingQuality = "high";
      pen.drawImage(picture, -picture.width / 2, -picture.height / 2);
      pen.restore();
    },
    text([color, left, top, width, height, size, isBold, align]) {
      setFont(pen, size * scale, isBold > 0);
      pen.textAlign = align === 0 ? "left" : align === 1 ? "right" : "center";
      pen.fillStyle = cssColor(color);
      const baseline = Math.round((top + height / 2 + BASELINE * size) * scale);
      pen.fillText(words.next().value, (left + align * width) * scale, baseline);
    },
  };

  return {
    /**
     * @param {string} text
     * @param {number} size
     * @param {boolean} isBold
     */
    measure(text, size, isBold) {
      setFont(ruler, size, isBold);
      return ruler.measureText(text).width;
    },

    /**
     * @param {number} pixelsPerUnit
     * @param {string} joinedWords
     * @param {{getBuffer(): {data: Numbers, release(): void}}} array
     */
    draw(pixelsPerUnit, joinedWords, array) {
      const buffer = array.getBuffer();
      const numbers = buffer.data;
      scale = pixelsPerUnit;
      pen.textRendering = LETTERING;
      words = joinedWords.split("\0").values();
      for (let at = 0; at < numbers.length; at += numbers[at] + 1) {
        pen.beginPath();
        commands[words.next().value](numbers.subarray(at + 1, at + 1 + numbers[at]));
      }
      buffer.release();
    },

    /** @param {number[]} box */
    picture(...box) {
      const [left, top, width, height] = pixels(box);
      const copy = Object.assign(document.createElement("canvas"), { width, height });
      penOf(copy).drawImage(canvas, -left, -top);
      return copy.toDataURL("image/png").split(",")[1];
    },
  };
}

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} size
 * @param {boolean} isBold
 */
function setFont(pen, size, isBold) {
  pen.font = `${isBold ? "bold " : ""}${size}px ${FONT}`;
}

/** @param {number} code */
function cssColor(code) {
  return `#${code.toString(16).padStart(6, "0")}`;
}
