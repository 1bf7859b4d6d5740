// z = y + s * c modulo x^N + 1 for a challenge c of Weight terms, accepted if all of z is within
// K - Weight of zero. N words of {y, c, s} stream in; {accepted, z} streams out for each column
// computed. With EarlyAbort, the first column out of range is the last.
module glp_sparse #(
    parameter  int N          = 512,  // a power of two
    parameter  int K          = 16384,
    parameter  int Weight     = 32,   // c must have just so many terms
    parameter  int Lanes      = 1,
    parameter  int EarlyAbort = 1,
    localparam int YBits      = pqc_pkg::count_bits(K) + 1,
    localparam int ZBits      = YBits + 1
) (
    input  logic             clk_i,
    input  logic             rst_ni,
    input  logic             operands_valid_i,
    output logic             operands_ready_o,
    input  logic [YBits+3:0] operands_data_i,
    input  logic             operands_last_i,
    output logic             result_valid_o,
    input  logic             result_ready_i,
    output logic [  ZBits:0] result_data_o,
    output logic             result_last_o,
    output logic [      7:0] phase_o
);

  localparam int Steps = pqc_pkg::ceil_div(Weight, Lanes);
  localparam int StepBits = pqc_pkg::index_bits(Steps);
  localparam int LaneBits = pqc_pkg::index_bits(Lanes);
  localparam int IndexBits = pqc_pkg::index_bits(N);
  localparam int TermBits = IndexBits + 1;
  localparam logic [1:0] Load = 2'd0, Fill = 2'd1, Columns = 2'd2, Unload = 2'd3;

  logic [1:0] stage_q, s, c;
  logic filling_q, accepted_q;
  logic load, loaded, read, unloaded, stores, active, z_valid, in_range, stops;
  logic [IndexBits-1:0] last_column_q, index, column, z_column;
  logic [StepBits-1:0] store_step_q, step;
  logic [LaneBits-1:0] store_lane_q;
  logic [Lanes*TermBits-1:0] terms;
  logic [YBits-1:0] y;
  logic [ZBits-1:0] z, stored;

  // The unit counts the words itself.
  logic unused_last;
  assign unused_last = operands_last_i;

  assign {y, c, s} = operands_data_i;
  assign operands_ready_o = stage_q == Load;
  assign load = operands_valid_i && operands_ready_o;
  assign stores = load && c[0];
  assign stops = z_valid && (z_column == IndexBits'(N - 1) || EarlyAbort != 0 && !in_range);
  assign result_data_o = {accepted_q, stored};
  assign phase_o = 8'(stage_q);

  always_ff @(posedge clk_i) begin
    filling_q <= stage_q == Fill;
    if (loaded) accepted_q <= 1'b1;
    else if (z_valid && !in_range) accepted_q <= 1'b0;
    if (z_valid) last_column_q <= z_column;

    if (!rst_ni || unloaded) begin
      stage_q      <= Load;
      store_step_q <= '0;
      store_lane_q <= '0;
    end else begin
      if (loaded) stage_q <= Fill;
      else if (stops) stage_q <= Unload;
      else if (stage_q == Fill && filling_q) stage_q <= Columns;
      if (stores && store_lane_q == LaneBits'(Lanes - 1)) begin
        store_lane_q <= '0;
        store_step_q <= store_step_q + 1'b1;
      end else if (stores) begin
        store_lane_q <= store_lane_q + 1'b1;
      end
    end
  end

  // The terms of c are dealt out to the lanes in turn.
  for (genvar lane = 0; lane < Lanes; lane++) begin : g_terms
    pqc_async_ram #(.Depth(Steps), .Width(TermBits)) u_terms (
        .clk_i,
        .write_i        (stores && store_lane_q == LaneBits'(lane)),
        .write_address_i(store_step_q),
        .write_data_i   ({c[1], index}),
        .read_address_i (step),
        .read_data_o    (terms[lane*TermBits+:TermBits])
    );
  end

  // Holds y, which z replaces.
  pqc_ram #(.Depth(N), .Width(ZBits)) u_columns (
      .clk_i,
      .write_i        (load || z_valid),
      .write_address_i(z_valid ? z_column : index),
      .write_data_i   (z_valid ? z : {y[YBits-1], y}),
      .read_i         (active || read),
      .read_address_i (active ? column : index),
      .read_data_o    (stored)
  );

  pqc_stream_port #(.N(N)) u_port (
      .clk_i,
      .rst_ni,
      .load_i      (load),
      .unloading_i (stage_q == Unload),
      .last_index_i(last_column_q),
      .index_o     (index),
      .loaded_o    (loaded),
      .read_o      (read),
      .valid_o     (result_valid_o),
      .ready_i     (result_ready_i),
      .last_o      (result_last_o),
      .unloaded_o  (unloaded)
  );

  glp_sparse_multiplier #(.N(N), .K(K), .Weight(Weight), .Lanes(Lanes)) u_sparse_multiplier (
      .clk_i,
      .rst_ni,
      .write_i      (load),
      .write_index_i(index),
      .secret_i     (s),
      .start_i      (loaded),
      .stop_i       (stops),
      .active_o     (active),
      .step_o       (step),
      .terms_i      (terms),
      .column_o     (column),
      .y_i          (stored[YBits-1:0]),
      .z_valid_o    (z_valid),
      .z_column_o   (z_column),
      .z_o          (z),
      .in_range_o   (in_range)
  );

endmodule
