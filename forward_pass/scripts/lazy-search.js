// Goes in front of Material's search worker. That worker builds its index as the page loads, just
// when Python wants the processor, so its set-up is held back until the reader searches.
{
  const [SETUP, READY, RESULT] = [0, 1, 3];
  const pass = (data) => dispatchEvent(new MessageEvent("message", { data }));
  let setup;
  let query;

  const hold = (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    if (event.data.type === SETUP) {
      setup = event.data;
      postMessage({ type: READY });
    } else if (query) {
      query = event.data;
    } else if (event.data.data) {
      query = event.data;
      setTimeout(() => {
        pass(setup);
        setTimeout(() => {
          removeEventListener("message", hold);
          pass(query);
        });
      });
    } else {
      postMessage({ type: RESULT, data: { items: [] } });
    }
  };
  addEventListener("message", hold);
}
