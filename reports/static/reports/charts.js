// Draws each chart from the JSON beside it.
"use strict";

for (const element of document.querySelectorAll("[data-chart]")) {
  const figure = JSON.parse(element.nextElementSibling.textContent);
  Plotly.newPlot(element, figure.data, figure.layout, {
    responsive: true,
    displaylogo: false,
    // That button would upload negotiated prices to Plotly's servers.
    showSendToCloud: false,
    modeBarButtons: [["toImage", "zoom2d", "resetScale2d"]],
  });
}
