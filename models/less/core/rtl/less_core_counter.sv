// Counts from 0 to Limit - 1 and wraps round.
module less_core_counter #(
    parameter  int Limit = 2,
    localparam int Bits  = pqc_pkg::index_bits(Limit)
) (
    input  logic            clk_i,
    input  logic            clear_i,
    input  logic            step_i,
    output logic [Bits-1:0] value_o,
    output logic            last_o
);

  assign last_o = value_o == Bits'(Limit - 1);

  always_ff @(posedge clk_i) begin
    if (clear_i || (step_i && last_o)) value_o <= '0;
    else if (step_i) value_o <= value_o + 1'b1;
  end

endmodule
