// The XOR of up to six lanes: one LUT per bit.
module keccak_xor #(
    parameter int Count = 2
) (
    input  logic [64*Count-1:0] lanes_i,
    output logic [        63:0] lane_o
);

  function automatic logic [63:0] fold(input logic [64*Count-1:0] lanes);
    fold = '0;
    for (int lane = 0; lane < Count; lane++) fold = fold ^ lanes[64*lane+:64];
  endfunction

  assign lane_o = fold(lanes_i);

endmodule
