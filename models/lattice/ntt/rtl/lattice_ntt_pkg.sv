// What the NTT's units share. A row is Butterflies coefficients, and a step works on two rows.
package lattice_ntt_pkg;

  localparam logic [1:0] OpInverse = 2'd1, OpMultiply = 2'd2;  // 0 is forward
  localparam logic [2:0] Load = 3'd0, Forward = 3'd1, Product = 3'd2, Inverse = 3'd3;
  localparam logic [2:0] Stall = 3'd4, Drain = 3'd5, Unload = 3'd6;

  // Bits of a row's number, the top one telling b from a.
  function automatic integer row_bits(input integer n, input integer butterflies);
    row_bits = $clog2(n / butterflies) + 1;
  endfunction

  function automatic integer twiddle_words(input integer n, input integer butterflies);
    twiddle_words = ($clog2(butterflies) + 2) * n / butterflies;
  endfunction

endpackage
