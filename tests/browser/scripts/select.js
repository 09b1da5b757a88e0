// Select some words as a reader would, and give the selection's text.
(words) => {
  getSelection().removeAllRanges();
  return window.find(words) && `${getSelection()}`;
};
