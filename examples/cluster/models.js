/** Lets a GLB file that is dropped on the viewer become the ego. */
export function acceptModels(viewer) {
  viewer.addEventListener('dragover', (event) => event.preventDefault());
  viewer.addEventListener('drop', (event) => {
    event.preventDefault();
    viewer.setModel('ego', event.dataTransfer.files[0]).catch(({ message }) => alert(message));
  });
}
