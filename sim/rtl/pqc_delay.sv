// Delays a word by Depth cycles, which may be none. With no reset, long ones map to shift LUTs.
module pqc_delay #(
    parameter int Depth = 1,
    parameter int Width = 1
) (
    input  logic             clk_i,
    input  logic [Width-1:0] data_i,
    output logic [Width-1:0] data_o
);

  if (Depth == 0) begin : g_wire
    logic unused_clock;
    assign unused_clock = clk_i;
    assign data_o = data_i;
  end else begin : g_registers
    logic [Depth*Width-1:0] stages_q;
    always_ff @(posedge clk_i) stages_q <= (Depth * Width)'({stages_q, data_i});
    assign data_o = stages_q[(Depth-1)*Width+:Width];
  end

endmodule
