// a * y1 + y2 in Z_P[x]/(x^N + 1), in a time that does not depend on the data.
// N words of {y2, y1, a} stream in, and N coefficients stream out.
module glp_polymul #(
    parameter  int N             = 512,      // a power of two
    parameter  int P             = 8383489,
    parameter  int Lanes         = 1,        // a power of two up to N
    parameter  int PipelineDepth = 23,
    localparam int Width         = pqc_pkg::index_bits(P)
) (
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic               operands_valid_i,
    output logic               operands_ready_o,
    input  logic [3*Width-1:0] operands_data_i,
    input  logic               operands_last_i,
    output logic               result_valid_o,
    input  logic               result_ready_i,
    output logic [  Width-1:0] result_data_o,
    output logic               result_last_o,
    output logic [        7:0] phase_o
);

  localparam int IndexBits = pqc_pkg::index_bits(N);
  localparam logic [7:0] Load = 8'd0, Add = 8'd1, Multiply = 8'd2, Drain = 8'd3, Unload = 8'd4;

  logic [IndexBits-1:0] index;
  logic load, loaded, read, unloaded, done, adding, draining;
  logic [Width-1:0] unused_y1, unused_y2;

  // The unit counts the words itself.
  logic unused_last;
  assign unused_last = operands_last_i;

  assign load = operands_valid_i && operands_ready_o;
  assign phase_o = operands_ready_o ? Load : done ? Unload : draining ? Drain : adding ? Add : Multiply;

  pqc_stream_port #(.N(N)) u_port (
      .clk_i,
      .rst_ni,
      .load_i      (load),
      .unloading_i (done),
      .last_index_i(IndexBits'(N - 1)),
      .index_o     (index),
      .loaded_o    (loaded),
      .read_o      (read),
      .valid_o     (result_valid_o),
      .ready_i     (result_ready_i),
      .last_o      (result_last_o),
      .unloaded_o  (unloaded)
  );

  glp_multiplier #(.N(N), .P(P), .Lanes(Lanes), .PipelineDepth(PipelineDepth)) u_multiplier (
      .clk_i,
      .rst_ni,
      .clear_i      (unloaded),
      .start_i      (loaded),
      .accumulate_i (1'b0),
      .idle_o       (operands_ready_o),
      .done_o       (done),
      .adding_o     (adding),
      .draining_o   (draining),
      .write_a_i    (load),
      .write_y1_i   (load),
      .write_y2_i   (load),
      .write_index_i(index),
      .a_i          (operands_data_i[0+:Width]),
      .y1_i         (operands_data_i[Width+:Width]),
      .y2_i         (operands_data_i[2*Width+:Width]),
      .read_i       (read),
      .read_index_i (index),
      .result_o     (result_data_o),
      .y1_o         (unused_y1),
      .y2_o         (unused_y2)
  );

endmodule
