// The blocks of a key and the host's code words.
//
// A block is an affine map or one polynomial. It starts on a new line of the key memory and holds
// `rows` rows of `period` elements, each of which gives one sum. A polynomial ends with one more
// sum, over the terms without an oil variable.
package rainbow_pkg;

  // Those with the most sums come first, which keeps PolyC's multiplexers short.
  localparam int Affine2 = 0, Affine1 = 1, Layer1 = 2, Layer2 = 3, Public = 4;

  // Top bytes of instructions, segment headers and status words.
  localparam logic [7:0] Sign = 8'h20, Verify = 8'h30, LoadPrivateKey = 8'h60, LoadPublicKey = 8'ha0;
  localparam logic [7:0] DigestSegment = 8'h23, SignatureSegment = 8'h43;
  localparam logic [7:0] Success = 8'he0, Failure = 8'hf0;

  // The variables whose values the block is applied to.
  function automatic integer known(input integer block, input integer v1, input integer o);
    known = block == Affine1 ? 2 * o : block == Layer1 ? v1 : block == Layer2 ? v1 + o : v1 + 2 * o;
  endfunction

  // A polynomial takes 1 as a further variable.
  function automatic integer period(input integer block, input integer v1, input integer o);
    period = known(block, v1, o) + (block >= Layer1 ? 1 : 0);
  endfunction

  // An affine map's first row is its offset; a polynomial has a row for each oil variable.
  function automatic integer rows(input integer block, input integer v1, input integer o);
    rows = block < Layer1 ? known(block, v1, o) + 1 : block == Public ? 0 : o;
  endfunction

  function automatic integer elements(input integer block, input integer v1, input integer o);
    elements = rows(block, v1, o) * period(block, v1, o) +
        (block >= Layer1 ? period(block, v1, o) * (period(block, v1, o) + 1) / 2 : 0);
  endfunction

  // A polynomial's leading elements, whose operands are single variables.
  function automatic integer head(input integer block, input integer v1, input integer o);
    head = rows(block, v1, o) * period(block, v1, o) + (period(block, v1, o) + 1) / 2;
  endfunction

  function automatic integer lines(input integer block, input integer v1, input integer o,
                                   input integer lanes);
    lines = (elements(block, v1, o) + lanes - 1) / lanes;
  endfunction

  function automatic integer private_lines(input integer v1, input integer o, input integer lanes);
    private_lines = lines(Affine1, v1, o, lanes) + lines(Affine2, v1, o, lanes) +
        o * (lines(Layer1, v1, o, lanes) + lines(Layer2, v1, o, lanes));
  endfunction

endpackage
