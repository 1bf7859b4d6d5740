// One lane of chi, with the last XOR of theta folded in: one six-input LUT per bit.
// The inputs are three neighbouring lanes and theta's effect on them, all after rho and pi.
module keccak_chi (
    input  logic [191:0] lanes_i,
    input  logic [191:0] effects_i,
    output logic [ 63:0] lane_o
);

  logic [63:0] own, next, after_next;

  assign {after_next, next, own} = lanes_i ^ effects_i;
  assign lane_o = own ^ (~next & after_next);

endmodule
