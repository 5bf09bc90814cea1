// Lets the user choose a brand. The choice is kept in the page's address, so that it outlasts a reload.

export function offerBrands(viewer, menu) {
  const wanted = new URLSearchParams(location.search).get('brand');
  menu.value = [...menu.options].some(({ value }) => value === wanted) ? wanted : '';
  viewer.setAttribute('brand', menu.value);
  menu.addEventListener('change', () => {
    const address = new URL(location.href);
    address.searchParams.set('brand', menu.value);
    history.replaceState(null, '', address);
    viewer.setAttribute('brand', menu.value);
  });
}
