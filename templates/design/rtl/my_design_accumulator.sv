// Adds up the multiplier's sums, and holds the total until it is taken.
module my_design_accumulator #(
    parameter int Width = 15
) (
    input  logic             clk_i,
    input  logic             rst_ni,
    input  logic             valid_i,
    input  logic             last_i,
    input  logic [Width-1:0] sum_i,
    input  logic             taken_i,
    output logic             done_o,
    output logic [Width-1:0] total_o
);

  always_ff @(posedge clk_i) begin
    if (!rst_ni || taken_i) begin
      total_o <= '0;
      done_o  <= 1'b0;
    end else if (valid_i) begin
      total_o <= total_o + sum_i;
      done_o  <= last_i;
    end
  end

endmodule
