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

  for (genvar way = 0; way < Ways; way++) begin : g_way
    logic [SumBits-1:0] sum;
    if (way == 0) begin : g_first
      assign sum = SumBits'(words_i[0+:Width]);
    end else begin : g_next
      assign sum = g_way[way-1].sum ^ SumBits'(words_i[way*Width+:Width]) << way * Stride;
    end
  end
  assign sum_o = g_way[Ways-1].sum;

endmodule
