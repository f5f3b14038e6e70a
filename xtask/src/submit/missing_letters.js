// Runs only while the page is printed. A letter that no font has is drawn just like a code that
// is no letter at all. Each cell's are noted in a <meta>, which `--dump-dom` hands back.
addEventListener("DOMContentLoaded", () => {
  const pen = new OffscreenCanvas(40, 40).getContext("2d", { willReadFrequently: true });
  pen.font = "24px sans-serif";
  const drawing = (letter) => {
    pen.clearRect(0, 0, 40, 40);
    pen.fillText(letter, 4, 30);
    return pen.getImageData(0, 0, 40, 40).data.join();
  };
  const box = drawing("\u{10FFFF}");
  for (const cell of document.querySelectorAll("[id^='cell-id=']")) {
    const letters = new Set(cell.textContent.match(/[^\0-\x7F\s\p{M}\p{Cf}]/gu));
    const content = [...letters].filter((letter) => drawing(letter) === box).join("");
    if (content) {
      const name = `missing-${cell.id.split("=")[1]}`;
      document.head.append(Object.assign(document.createElement("meta"), { name, content }));
    }
  }
});
