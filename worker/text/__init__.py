"""Tools for any text: sentences, sums, order ids, languages and the encoder. None knows of tickets."""
