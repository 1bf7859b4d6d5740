// The XOR of up to six words: a LUT per bit.
module pqc_xor6 #(
    parameter int Ways  = 6,
    parameter int Width = 1
) (
    input  logic [Ways*Width-1:0] words_i,
    output logic [     Width-1:0] word_o
);

  logic [6*Width-1:0] words;

  assign words = (6 * Width)'(words_i);
  assign word_o = (words[0*Width+:Width] ^ words[1*Width+:Width] ^ words[2*Width+:Width]) ^
                  (words[3*Width+:Width] ^ words[4*Width+:Width] ^ words[5*Width+:Width]);

endmodule
