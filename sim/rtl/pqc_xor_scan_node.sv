// A node of pqc_xor_scan: the XOR of six words, and what precedes each. A LUT per bit and word.
module pqc_xor_scan_node #(
    parameter int Width = 1
) (
    input  logic [6*Width-1:0] words_i,
    output logic [  Width-1:0] total_o,
    input  logic [  Width-1:0] base_i,
    output logic [6*Width-1:0] prefixes_o
);

  logic [Width-1:0] sum1, sum2, sum3, sum4, sum5;

  assign sum1       = words_i[0+:Width];
  assign sum2       = sum1 ^ words_i[Width+:Width];
  assign sum3       = sum2 ^ words_i[2*Width+:Width];
  assign sum4       = sum3 ^ words_i[3*Width+:Width];
  assign sum5       = sum4 ^ words_i[4*Width+:Width];
  assign total_o    = sum5 ^ words_i[5*Width+:Width];
  assign prefixes_o = {6{base_i}} ^ {sum5, sum4, sum3, sum2, sum1, Width'(0)};

endmodule
