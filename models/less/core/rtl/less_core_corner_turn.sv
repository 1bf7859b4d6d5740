// Transposes square tiles. A tile enters in Size cycles and leaves in the next Size, while the one
// after it enters: the array shifts down for one tile and across for the next.
module less_core_corner_turn #(
    parameter  int Size      = 2,
    parameter  int EntryBits = 1,
    localparam int LineBits  = Size * EntryBits
) (
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                valid_i,  // for whole tiles, without a gap
    input  logic [LineBits-1:0] line_i,
    output logic                valid_o,
    output logic [LineBits-1:0] line_o
);

  logic [pqc_pkg::index_bits(Size)-1:0] unused_step;
  logic [LineBits-1:0] first_column;
  logic shifts, ends_tile, across_q;

  assign shifts = valid_i || valid_o;
  less_core_counter #(.Limit(Size)) u_step (
      .clk_i, .clear_i(!rst_ni), .step_i(shifts), .value_o(unused_step), .last_o(ends_tile)
  );

  for (genvar row = 0; row < Size; row++) begin : g_row
    logic [LineBits-1:0] entries_q, below;
    if (row == Size - 1) begin : g_last
      assign below = line_i;
    end else begin : g_inner
      assign below = g_row[row+1].entries_q;
    end
    assign first_column[row*EntryBits+:EntryBits] = entries_q[EntryBits-1:0];
    always_ff @(posedge clk_i) begin
      if (shifts) begin
        entries_q <= across_q ? LineBits'({line_i[row*EntryBits+:EntryBits], entries_q} >> EntryBits) : below;
      end
    end
  end
  assign line_o = across_q ? first_column : g_row[0].entries_q;

  always_ff @(posedge clk_i) begin
    if (shifts && ends_tile) begin
      valid_o  <= valid_i;
      across_q <= !across_q;
    end
    if (!rst_ni) begin
      valid_o  <= 1'b0;
      across_q <= 1'b0;
    end
  end

endmodule
