// The XOR of up to six words, each Stride bits further up than the one before: a LUT per bit.
module pqc_staggered_xor #(
    parameter  int Ways    = 6,
    parameter  int Width   = 8,
    parameter  int Stride  = 1,
    localparam int SumBits = Width + (Ways - 1) * Stride
) (
    input  logic [Ways*Width-1:0] words_i,
    output logic [   SumBits-1:0] sum_o
);

  always_comb begin
    sum_o = '0;
    for (int way = 0; way < Ways; way++) sum_o = sum_o ^ SumBits'(words_i[way*Width+:Width]) << way * Stride;
  end

endmodule
