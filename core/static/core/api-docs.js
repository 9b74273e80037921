const root = document.getElementById("api-docs");

SwaggerUIBundle({
  domNode: root,
  url: root.dataset.schema,
  docExpansion: "none",
  defaultModelRendering: "model",
  defaultModelsExpandDepth: -1,
  filter: true,
  tagsSorter: "alpha",
  validatorUrl: null, // the default is a service on the internet
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = root.dataset.csrf;
    return request;
  },
});
