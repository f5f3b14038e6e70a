// Runs only while the page is printed, and makes each item that is too large for the paper fit by
// itself. What does not show well gets a warning in a <meta>, which `--dump-dom` hands back.
addEventListener("load", () => {
  // A table is shrunk this far at most before its columns are spread over several tables.
  const COMFORTABLE = 0.8;
  // Text of about 5 points.
  const READABLE = 0.6;
  const SMALLEST = 0.05;
  // The height of Letter within the margins, in pixels. A4 is taller.
  const PAGE_HEIGHT = 940;

  const box = (item) => item.getBoundingClientRect();

  // A script cannot measure the printed layout, so the print styles are applied to the screen.
  const layOutAsOnPaper = () => {
    for (const sheet of document.styleSheets) {
      for (const rule of sheet.cssRules) {
        if (rule.media?.mediaText === "print") rule.media.mediaText = "all";
      }
    }
  };

  const sticksOut = (item, cell) => {
    const text = new Range();
    text.selectNodeContents(item);
    const boxes = [text, item, ...item.querySelectorAll("*")].map(box).filter(({ width }) => width);
    const { left, right } = box(cell);
    return boxes.some((one) => one.left < left - 1 || one.right > right + 1);
  };

  // A page break would go right through a formula.
  const isTooTall = (item) => item.matches(".formula") && box(item).height > PAGE_HEIGHT;

  // Returns the scale at which the item fits. If none does, that is 0, and it keeps its size.
  const shrink = (item, cell, least) => {
    for (let scale = 1; scale >= least; scale *= 0.96) {
      if (scale < 1) item.style.zoom = scale;
      if (!sticksOut(item, cell) && !isTooTall(item)) return scale;
    }
    item.style.zoom = "";
    return 0;
  };

  // Returns the tables that take this one's place. Each begins with the first column, which
  // usually names the rows, unless that is wide.
  const splitColumns = (table, cell) => {
    const widths = [...table.rows[0].cells].map((heading) => box(heading).width);
    const room = box(cell).right - box(table).left - 8;
    const repeated = widths[0] < room / 3 ? [0] : [];
    const groups = [[0]];
    for (let column = 1; column < widths.length; column++) {
      const taken = groups.at(-1).reduce((sum, index) => sum + widths[index], 0);
      const hasOwnColumn = groups.at(-1).length > repeated.length;
      if (hasOwnColumn && taken + widths[column] > room) groups.push([...repeated]);
      groups.at(-1).push(column);
    }
    const parts = groups.map((columns, index) => {
      const part = table.cloneNode(true);
      for (const row of part.rows) {
        row.replaceChildren(...[...row.cells].filter((_, column) => columns.includes(column)));
      }
      if (index > 0) part.createCaption().textContent = `Continued, ${index + 1} of ${groups.length}`;
      part.style.marginLeft = 0;
      return part;
    });
    table.replaceWith(...parts);
    return parts;
  };

  const isGrid = (table) =>
    table.rows[0]?.cells.length > 1 &&
    [...table.rows].every((row) => row.cells.length === table.rows[0].cells.length) &&
    !table.querySelector("table");

  // Returns the least scale that anything in the cell needed.
  const fit = (cell) => {
    const outsideTables = (selector) =>
      [...cell.querySelectorAll(selector)].filter((item) => !item.parentElement.closest("table"));
    const tables = outsideTables("table").flatMap((table) => {
      if (shrink(table, cell, COMFORTABLE)) return [];
      return isGrid(table) ? splitColumns(table, cell) : [table];
    });
    // Whatever else is too wide shrinks with the paragraph or the output that holds it.
    const blocks = outsideTables(".jp-RenderedHTMLCommon > *, .jp-OutputArea-output");
    const items = [...tables, ...outsideTables(".formula"), ...blocks.reverse()];
    return items.reduce((least, item) => Math.min(least, shrink(item, cell, SMALLEST)), 1);
  };

  const pen = new OffscreenCanvas(40, 40).getContext("2d", { willReadFrequently: true });
  pen.font = "24px sans-serif";
  const drawing = (letter) => {
    pen.clearRect(0, 0, 40, 40);
    pen.fillText(letter, 4, 30);
    return pen.getImageData(0, 0, 40, 40).data.join();
  };

  // A letter that no font has is drawn as the same box as this unassigned code point.
  const noLetter = drawing("\u{10FFFF}");
  const missingLetters = (cell) => {
    const letters = new Set(cell.textContent.match(/[^\0-\x7F\s\p{M}\p{Cf}]/gu));
    return [...letters].filter((letter) => drawing(letter) === noLetter).slice(0, 160).join("");
  };

  const warn = (cell, problem, remedy) => {
    const content = `Cell ${cell.id.split("=")[1]} has ${problem}. ${remedy}.`;
    document.head.append(Object.assign(document.createElement("meta"), { name: "warning", content }));
  };

  // A link to a file would lead nowhere, and put a path of this computer into the PDF.
  for (const link of document.querySelectorAll("a[href]:not([href^='#'])")) {
    if (link.protocol === "file:") link.removeAttribute("href");
  }

  layOutAsOnPaper();
  for (const cell of document.querySelectorAll("[id^='cell-id=']")) {
    const [missing, scale] = [missingLetters(cell), fit(cell)];
    if (missing) {
      const problem = `letters that the PDF shows as boxes: ${missing}`;
      warn(cell, problem, "Install a font that has them, or upload the HTML file");
    }
    if (scale < READABLE) {
      const problem = scale
        ? `something so large that the PDF shows it at ${Math.round(100 * scale)}% of its size, which is hard to read`
        : "something that reaches past the edge of the PDF's page";
      warn(cell, problem, "Split it, or upload the HTML file too");
    }
  }
});
