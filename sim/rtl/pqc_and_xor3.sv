// The XOR of those of three words whose flags are set: a LUT per bit.
module pqc_and_xor3 #(
    parameter int Width = 1
) (
    input  logic [3*Width-1:0] words_i,
    input  logic [        2:0] flags_i,
    output logic [  Width-1:0] sum_o
);

  assign sum_o = (words_i[0+:Width] & {Width{flags_i[0]}}) ^
      (words_i[Width+:Width] & {Width{flags_i[1]}}) ^
      (words_i[2*Width+:Width] & {Width{flags_i[2]}});

endmodule
