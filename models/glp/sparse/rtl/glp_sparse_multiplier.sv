// y + s * c column by column (Comba), Lanes terms of c in each cycle, for Ways secrets side by side.
//
// From the cycle after start_i it asks for the terms of step_o, and for y of column_o a cycle later.
// A column's sum shows two cycles after its last step. It runs until stop_i, so its user decides
// which column is the last.
module glp_sparse_multiplier #(
    parameter  int N         = 512,
    parameter  int K         = 16384,
    parameter  int Weight    = 32,
    parameter  int Lanes     = 1,
    parameter  int Ways      = 1,
    localparam int Steps     = pqc_pkg::ceil_div(Weight, Lanes),
    localparam int StepBits  = pqc_pkg::index_bits(Steps),
    localparam int IndexBits = pqc_pkg::index_bits(N),
    localparam int TermBits  = IndexBits + 1,
    localparam int YBits     = pqc_pkg::count_bits(K) + 1,
    localparam int ZBits     = YBits + 1
) (
    input  logic                      clk_i,
    input  logic                      rst_ni,
    input  logic                      write_i,
    input  logic [     IndexBits-1:0] write_index_i,
    input  logic [        2*Ways-1:0] secret_i,  // two's complement
    input  logic                      start_i,
    input  logic                      stop_i,
    output logic                      active_o,
    output logic [      StepBits-1:0] step_o,
    input  logic [Lanes*TermBits-1:0] terms_i,   // {negative, position} for each lane
    output logic [     IndexBits-1:0] column_o,
    input  logic [    Ways*YBits-1:0] y_i,
    output logic                      z_valid_o,
    output logic [     IndexBits-1:0] z_column_o,
    output logic [    Ways*ZBits-1:0] z_o,
    output logic                      in_range_o
);

  localparam logic [IndexBits-1:0] Mask = IndexBits'(N - 1);

  logic active_q, fetched_first_q, fetched_last_q, z_valid_q, last_step;
  logic [StepBits-1:0] step_q;
  logic [IndexBits-1:0] column_q, z_column_q;
  logic [Ways-1:0] in_range;

  assign last_step  = step_q == StepBits'(Steps - 1);
  assign active_o   = active_q;
  assign step_o     = step_q;
  assign column_o   = column_q;
  assign z_valid_o  = z_valid_q;
  assign z_column_o = z_column_q;
  assign in_range_o = &in_range;

  always_ff @(posedge clk_i) begin
    fetched_first_q <= step_q == '0;
    if (!rst_ni || stop_i) begin
      {active_q, fetched_last_q, z_valid_q} <= '0;
      {step_q, column_q, z_column_q}        <= '0;
    end else begin
      active_q       <= active_q || start_i;
      fetched_last_q <= active_q && last_step;
      z_valid_q      <= fetched_last_q;
      if (active_q) step_q <= last_step ? '0 : step_q + 1'b1;
      if (active_q && last_step) column_q <= column_q + 1'b1 & Mask;
      if (z_valid_q) z_column_q <= z_column_q + 1'b1 & Mask;
    end
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    localparam bit HasLastTerm = (Steps - 1) * Lanes + lane < Weight;
    logic [2*Ways-1:0] shares;
    glp_sparse_lane #(.N(N), .Ways(Ways)) u_lane (
        .clk_i,
        .write_i,
        .write_index_i,
        .secret_i,
        .used_i  (active_q && (HasLastTerm || !last_step)),
        .term_i  (terms_i[lane*TermBits+:TermBits]),
        .column_i(column_q),
        .shares_o(shares)
    );
  end

  for (genvar way = 0; way < Ways; way++) begin : g_way
    logic [2*Lanes-1:0] shares;
    for (genvar lane = 0; lane < Lanes; lane++) begin : g_share
      assign shares[2*lane+:2] = g_lane[lane].shares[2*way+:2];
    end
    glp_sparse_sum #(.Lanes(Lanes), .YBits(YBits), .Bound(K - Weight)) u_sum (
        .clk_i,
        .first_i   (fetched_first_q),
        .y_i       (y_i[way*YBits+:YBits]),
        .shares_i  (shares),
        .z_o       (z_o[way*ZBits+:ZBits]),
        .in_range_o(in_range[way])
    );
  end

endmodule
