// Joins pieces of up to 64 bits into words. Sizes are counted in units of Grain bits.
module less_core_packer #(
    parameter  int Grain    = 1,  // 1 or 8
    localparam int FillBits = $clog2(64 / Grain)
) (
    input  logic              clk_i,
    input  logic              clear_i,
    input  logic              step_i,
    input  logic [      63:0] piece_i,  // zero above its size
    input  logic [FillBits:0] size_i,
    output logic [      63:0] word_o,   // the word being filled, with this piece
    output logic              full_o
);

  logic [63:0] held_q, rotated, is_new;
  logic [FillBits-1:0] fill_q, fill_d;
  logic [5:0] shift;

  // What is rotated out at the top of this word is the start of the next.
  assign shift = 6'(fill_q) << 6 - FillBits;
  if (Grain == 1) begin : g_bits
    pqc_funnel_shift #(.Width(64)) u_rotate (
        .clk_i, .high_i(piece_i), .low_i(piece_i), .shift_i(-shift), .word_o(rotated)
    );
  end else begin : g_bytes
    logic [511:0] rotations;
    for (genvar turn = 0; turn < 8; turn++) begin : g_turn
      assign rotations[64*turn+:64] = piece_i << 8 * turn | piece_i >> 64 - 8 * turn;
    end
    pqc_select #(.Count(8), .Width(64)) u_rotate (.words_i(rotations), .index_i(fill_q), .word_o(rotated));
  end
  assign is_new = {64{1'b1}} << shift;
  assign word_o = held_q | (rotated & is_new);
  assign {full_o, fill_d} = {1'b0, fill_q} + size_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      held_q <= '0;
      fill_q <= '0;
    end else if (step_i) begin
      held_q <= full_o ? rotated & ~is_new : word_o;
      fill_q <= fill_d;
    end
  end

endmodule
