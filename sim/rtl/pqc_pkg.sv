// Widths for counters and addresses. Neither helper returns zero, so sizes of one need no care.
package pqc_pkg;

  // Bits that tell `items` things apart.
  function automatic integer index_bits(input integer items);
    index_bits = items > 1 ? $clog2(items) : 1;
  endfunction

  // Bits that count from 0 to `most`.
  function automatic integer count_bits(input integer most);
    count_bits = most > 0 ? $clog2(most + 1) : 1;
  endfunction

  function automatic integer ceil_div(input integer value, input integer divisor);
    ceil_div = (value + divisor - 1) / divisor;
  endfunction

endpackage
