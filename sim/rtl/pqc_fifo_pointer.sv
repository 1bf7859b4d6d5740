// One side of a pqc_async_fifo: its slot, its own flags, and the other side's as it sees them.
module pqc_fifo_pointer #(
    parameter  int Entries  = 4,
    localparam int SlotBits = pqc_pkg::index_bits(Entries)
) (
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                advance_i,
    output logic [SlotBits-1:0] slot_o,
    output logic [ Entries-1:0] flags_o,
    input  logic [ Entries-1:0] other_flags_i,  // from the other clock's domain
    output logic                differs_o       // the two flags of this side's slot
);

  logic [Entries-1:0] seen, difference;

  pqc_synchroniser #(.Width(Entries)) u_seen (.clk_i, .rst_ni, .data_i(other_flags_i), .data_o(seen));

  assign difference = flags_o ^ seen;
  assign differs_o  = difference[slot_o];

  // A Johnson counter: each step toggles the flag of the slot that is left.
  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      flags_o <= '0;
      slot_o  <= '0;
    end else if (advance_i) begin
      flags_o <= Entries'({flags_o, !flags_o[Entries-1]});
      slot_o  <= slot_o == SlotBits'(Entries - 1) ? '0 : slot_o + 1'b1;
    end
  end

endmodule
