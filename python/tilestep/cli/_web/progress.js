// Godot's own bar leaves out the engine's largest file, which it also fetches late. This starts all
// downloads at once, hands each to whoever asks for it, and shows their sum.
(function (sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const plainFetch = window.fetch.bind(window);
  const bar = Object.assign(document.createElement("progress"), { id: "status-progress", max: total });
  let loaded = 0;

  function count(chunk, stream) {
    stream.enqueue(chunk);
    bar.value = loaded += chunk.length;
  }

  // By then the page's script holds its own bar, and goes on writing to that one.
  addEventListener("DOMContentLoaded", () => {
    document.getElementById(bar.id)?.replaceWith(bar);
    bar.style.display = "block";
  });

  async function download(name) {
    const response = await plainFetch(encodeURIComponent(name));
    if (!response.ok) return response;
    const unbounded = { highWaterMark: Infinity }; // or it would wait for its reader
    const counted = new TransformStream({ transform: count }, undefined, unbounded);
    return new Response(response.body.pipeThrough(counted), response);
  }

  const begun = new Map(Object.keys(sizes).map((name) => [name, download(name)]));
  window.fetch = function (resource, options) {
    const response = begun.get(resource);
    begun.delete(resource);
    return response ?? plainFetch(resource, options);
  };
})($SIZES);
