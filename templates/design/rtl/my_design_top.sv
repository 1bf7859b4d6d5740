// The inner product of two vectors modulo 2^Width. An export replaces the parameters' defaults.
module my_design_top #(
    parameter int Width = 15,
    parameter int Lanes = 4
) (
    input  logic                     clk_i,
    input  logic                     rst_ni,
    input  logic                     operands_valid_i,
    output logic                     operands_ready_o,
    input  logic [2*Lanes*Width-1:0] operands_data_i,
    input  logic                     operands_last_i,
    output logic                     result_valid_o,
    input  logic                     result_ready_i,
    output logic [        Width-1:0] result_data_o,
    output logic                     result_last_o,
    output logic [              7:0] phase_o
);

  localparam logic [7:0] Multiply = 0, Drain = 1, Unload = 2;

  logic sum_valid, sum_last;
  logic [Width-1:0] sum;

  assign phase_o = result_valid_o ? Unload : sum_last ? Drain : Multiply;
  assign operands_ready_o = phase_o == Multiply;
  assign result_last_o = 1'b1;

  my_design_multiplier #(.Width(Width), .Lanes(Lanes)) u_multiplier (
      .clk_i,
      .rst_ni,
      .valid_i(operands_valid_i && operands_ready_o),
      .last_i (operands_last_i),
      .pairs_i(operands_data_i),
      .valid_o(sum_valid),
      .last_o (sum_last),
      .sum_o  (sum)
  );

  my_design_accumulator #(.Width(Width)) u_accumulator (
      .clk_i,
      .rst_ni,
      .valid_i(sum_valid),
      .last_i (sum_last),
      .sum_i  (sum),
      .taken_i(result_valid_o && result_ready_i),
      .done_o (result_valid_o),
      .total_o(result_data_o)
  );

endmodule
