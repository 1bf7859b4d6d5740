// The low Width bits of {high, low} >> shift, for shift < Width, in levels of 4:1 multiplexers
// with Stages registers spread between them. The shift must hold while words are in flight.
module pqc_funnel_shift #(
    parameter  int Width     = 8,
    parameter  int Stages    = 0,
    localparam int ShiftBits = pqc_pkg::index_bits(Width)
) (
    input  logic                 clk_i,
    input  logic [    Width-1:0] high_i,
    input  logic [    Width-1:0] low_i,
    input  logic [ShiftBits-1:0] shift_i,
    output logic [    Width-1:0] word_o
);

  localparam int Levels = pqc_pkg::ceil_div(ShiftBits, 2);

  logic [2*Levels-1:0] shift;
  assign shift = (2 * Levels)'(shift_i);

  // The longest strides come first, so each level keeps fewer bits than the one before.
  for (genvar level = 0; level < Levels; level++) begin : g_level
    localparam int Stride = 1 << 2 * (Levels - 1 - level);
    localparam int Ways = level == 0 ? pqc_pkg::ceil_div(Width, Stride) : 4;
    localparam int Kept = Width + Stride - 1;
    localparam int Taken = Kept + (Ways - 1) * Stride;
    logic [Taken-1:0] bits;
    logic [Ways*Kept-1:0] choices;
    logic [Kept-1:0] chosen, kept;

    if (level == 0) begin : g_first
      logic unused_top;
      assign unused_top = high_i[Width-1];
      assign bits = Taken'({high_i[Width-2:0], low_i});
    end else begin : g_next
      assign bits = g_level[level-1].kept;
    end
    for (genvar way = 0; way < Ways; way++) begin : g_way
      assign choices[way*Kept+:Kept] = bits[way*Stride+:Kept];
    end
    pqc_mux4 #(.Ways(Ways), .Width(Kept)) u_mux (
        .words_i(choices), .index_i(shift[2*(Levels-1-level)+:2]), .word_o(chosen)
    );
    pqc_delay #(.Depth((level + 1) * Stages / Levels - level * Stages / Levels), .Width(Kept)) u_cut (
        .clk_i, .data_i(chosen), .data_o(kept)
    );
  end
  assign word_o = g_level[Levels-1].kept;

endmodule
