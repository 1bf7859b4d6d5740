// One of up to four words: a LUT per bit. An index past the last word gives any of them.
module pqc_mux4 #(
    parameter int Ways  = 4,
    parameter int Width = 1
) (
    input  logic [Ways*Width-1:0] words_i,
    input  logic [           1:0] index_i,
    output logic [     Width-1:0] word_o
);

  logic [Width-1:0] lower, upper;

  assign lower  = index_i[0] ? words_i[(1%Ways)*Width+:Width] : words_i[0+:Width];
  assign upper  = index_i[0] ? words_i[(Ways-1)*Width+:Width] : words_i[(2%Ways)*Width+:Width];
  assign word_o = index_i[1] ? upper : lower;

endmodule
