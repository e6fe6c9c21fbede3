// The census of a React Flow app. With onlyRenderVisibleElements a node out of sight has no trace in the page,
// so the list comes from the flow's store, which a provider above the camera holds.
(() => {
  const camera = document.querySelector('.react-flow__viewport') ?? {};
  /** @type {any} */
  let fiber = Object.entries(camera).find(([key]) => key.startsWith('__reactFiber'))?.[1];
  if (!fiber) return []; // a static export culls nothing
  for (; fiber; fiber = fiber.return) {
    const provided = fiber.memoizedProps?.value;
    const state = (provided?.nodesStore ?? provided)?.getState?.(); // version 13 has several stores
    /** @type {Map<string, any> | undefined} */
    const nodes = state?.nodeLookup ?? state?.nodeInternals;
    if (!nodes) continue;
    return [...nodes.values()].filter((node) => !node.hidden).map((node) => ({
      id: node.id, ...(node.internals ?? node).positionAbsolute,
      width: node.measured?.width ?? node.width, height: node.measured?.height ?? node.height,
    }));
  }
  return null;
})();
