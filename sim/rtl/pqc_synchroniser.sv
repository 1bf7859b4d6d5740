// Two flip-flops that bring a signal into this clock's domain. At most one bit may change at a time.
module pqc_synchroniser #(
    parameter int Width = 1
) (
    input  logic             clk_i,
    input  logic             rst_ni,
    input  logic [Width-1:0] data_i,
    output logic [Width-1:0] data_o
);

  (* ASYNC_REG = "TRUE" *) logic [Width-1:0] sampled_q, seen_q;

  always_ff @(posedge clk_i) begin
    sampled_q <= rst_ni ? data_i : '0;
    seen_q    <= rst_ni ? sampled_q : '0;
  end

  assign data_o = seen_q;

endmodule
