"""One chart type, drawn by Plotly on pages and as SVG in the PDF."""
