// Reorders the state: first the bits that the round's tail matrix takes, then those that pass by.
// The orders differ only near the end of the head, so most of this is wiring. Combinational.
module lowmc_selection #(
    parameter  int N         = 4,
    parameter  int R         = 1,
    parameter  bit Unrolled  = 0,
    parameter  int Stage     = 0,
    parameter      File      = "",
    localparam int RoundBits = pqc_pkg::index_bits(R)
) (
    input  logic [RoundBits-1:0] round_i,
    input  logic [        N-1:0] state_i,
    output logic [        N-1:0] ordered_o
);

  localparam int IndexBits = pqc_pkg::index_bits(N);

  logic [N*IndexBits-1:0] orders[0:R-1];
  logic [N*IndexBits-1:0] order;

  initial if (File != "") $readmemh(File, orders);

  if (Unrolled) begin : g_wired
    logic unused;
    assign unused = ^round_i;
    always_comb order = orders[Stage];  // with `assign`, Icarus 11 never sees the table load
  end else begin : g_table
    assign order = orders[round_i];
  end

  for (genvar place = 0; place < N; place++) begin : g_place
    assign ordered_o[place] = state_i[order[place*IndexBits+:IndexBits]];
  end

endmodule
