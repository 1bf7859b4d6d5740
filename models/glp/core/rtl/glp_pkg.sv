// The sizes that follow from the scheme's n, p and k, and the codes that the core's units share.
package glp_pkg;

  // A design uses some of these and not others.
  // verilator lint_off UNUSEDPARAM
  localparam int Weight = 32;
  localparam int SeedBits = 320;  // the seed, and above it the first counter

  // A request's command. As a mailbox tag it is the front end's job, with SecondPass for t * c.
  localparam logic [1:0] Keygen = 2'd0, SignWithKey = 2'd1, SignNext = 2'd2, Verify = 2'd3;
  localparam logic [1:0] Product = 2'd0, Candidates = 2'd1, SecondPass = 2'd2, FirstPass = 2'd3;
  localparam logic [1:0] Accept = 2'd0, Range = 2'd1, Escapes = 2'd2, Invalid = 2'd3;
  localparam logic [1:0] Same = 2'd0, Up = 2'd1, Down = 2'd2, Escape = 2'd3;
  // verilator lint_on UNUSEDPARAM

  function automatic integer y_bits(input integer k);
    y_bits = $clog2(k + 1) + 1;
  endfunction

  // Of {y2, y1, residue}.
  function automatic integer entry_bits(input integer p, input integer k);
    entry_bits = $clog2(p) + 2 * y_bits(k);
  endfunction

  // Of z + bound, or of a low part plus the bound.
  function automatic integer field_bits(input integer k);
    field_bits = $clog2(2 * (k - Weight) + 1);
  endfunction

  function automatic integer most_high(input integer p, input integer k);
    most_high = ((p - 1) / 2 + k - Weight) / (2 * (k - Weight) + 1);
  endfunction

  function automatic integer high_bytes(input integer p, input integer k);
    high_bytes = $clog2(most_high(p, k)) / 8 + 1;
  endfunction

  function automatic integer hash_bits(input integer n);
    hash_bits = Weight * ($clog2(n / Weight) + 1);
  endfunction

  // Of a reply word, below the engine's number: a record or a column, whichever is wider.
  function automatic integer payload_bits(input integer n, input integer p, input integer k);
    payload_bits = hash_bits(n) + $clog2(n);
    if (entry_bits(p, k) > payload_bits) payload_bits = entry_bits(p, k);
    payload_bits = payload_bits + 2;
  endfunction

endpackage
