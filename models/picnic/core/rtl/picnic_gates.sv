// One lane's share of a round's AND gates, and of what the S-boxes add to its state.
// Combinational. A box holds {a, b, c}, and its gates are {ca, bc, ab}.
module picnic_gates #(
    parameter int Head = 3
) (
    input  logic [Head-1:0] own_i,
    input  logic [Head-1:0] peer_i,
    input  logic [Head-1:0] mask_i,
    input  logic            is_given_i,  // the gates are the signature's
    input  logic [Head-1:0] given_i,
    output logic [Head-1:0] gates_o,
    output logic [Head-1:0] change_o
);

  localparam logic [Head-1:0] Lowest = {(Head / 3) {3'b001}};

  logic [Head-1:0] a, b, c, peer_a, peer_b, peer_c, left, right, peer_left, peer_right, ab, bc, ca;

  assign {a, b, c} = {own_i >> 2 & Lowest, own_i >> 1 & Lowest, own_i & Lowest};
  assign {peer_a, peer_b, peer_c} = {peer_i >> 2 & Lowest, peer_i >> 1 & Lowest, peer_i & Lowest};
  assign left = a | b << 1 | c << 2;
  assign right = b | c << 1 | a << 2;
  assign peer_left = peer_a | peer_b << 1 | peer_c << 2;
  assign peer_right = peer_b | peer_c << 1 | peer_a << 2;

  assign gates_o = is_given_i ? given_i : left & (right ^ peer_right) ^ peer_left & right ^ mask_i;
  assign {ca, bc, ab} = {gates_o >> 2 & Lowest, gates_o >> 1 & Lowest, gates_o & Lowest};
  assign change_o = bc << 2 | (a ^ ca) << 1 | a ^ b ^ ab;

endmodule
