// Reverses each byte, since LowMC numbers a byte's bits from the top. Wiring.
module picnic_mirror #(
    parameter int Width = 8
) (
    input  logic [Width-1:0] bits_i,
    output logic [Width-1:0] bits_o
);

  // Masks and shifts let a simulator move whole machine words.
  localparam logic [Width-1:0] Nibbles = {(Width / 8) {8'h0f}};
  localparam logic [Width-1:0] Pairs = {(Width / 8) {8'h33}};
  localparam logic [Width-1:0] Singles = {(Width / 8) {8'h55}};

  logic [Width-1:0] by_nibbles, by_pairs;

  assign by_nibbles = (bits_i & Nibbles) << 4 | bits_i >> 4 & Nibbles;
  assign by_pairs   = (by_nibbles & Pairs) << 2 | by_nibbles >> 2 & Pairs;
  assign bits_o     = (by_pairs & Singles) << 1 | by_pairs >> 1 & Singles;

endmodule
