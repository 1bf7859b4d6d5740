// One step of restoring division. The value is {remainder, bits to come, quotient so far}.
module glp_divider_stage #(
    parameter  int Divisor      = 3,
    parameter  int QuotientBits = 1,
    localparam int RestBits     = $clog2(Divisor),
    localparam int Width        = RestBits + QuotientBits
) (
    input  logic             clk_i,
    input  logic [Width-1:0] value_i,
    output logic [Width-1:0] value_o
);

  logic borrow;
  logic [RestBits-1:0] lowered;

  assign {borrow, lowered} = value_i[Width-1-:RestBits+1] - (RestBits + 1)'(Divisor);

  always_ff @(posedge clk_i) begin
    value_o <= {
      borrow ? value_i[Width-2-:RestBits] : lowered, QuotientBits'({value_i[0+:QuotientBits], !borrow})
    };
  end

endmodule
