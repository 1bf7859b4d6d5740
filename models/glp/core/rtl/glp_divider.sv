// Division by an odd constant, one bit of the quotient in each of QuotientBits pipeline stages.
module glp_divider #(
    parameter  int Divisor      = 32705,
    parameter  int QuotientBits = 9,
    localparam int RestBits     = $clog2(Divisor),
    localparam int Width        = RestBits + QuotientBits
) (
    input  logic                    clk_i,
    input  logic                    clear_i,
    input  logic                    valid_i,
    input  logic [       Width-1:0] value_i,  // below Divisor * 2^QuotientBits
    output logic                    valid_o,
    output logic [QuotientBits-1:0] quotient_o,
    output logic [    RestBits-1:0] remainder_o
);

  logic [QuotientBits-1:0] valid_q;
  logic [Width-1:0] values[0:QuotientBits];

  always_ff @(posedge clk_i) valid_q <= clear_i ? '0 : QuotientBits'({valid_q, valid_i});

  assign values[0] = value_i;
  assign valid_o = valid_q[QuotientBits-1];
  assign {remainder_o, quotient_o} = values[QuotientBits];

  for (genvar stage = 0; stage < QuotientBits; stage++) begin : g_stage
    glp_divider_stage #(.Divisor(Divisor), .QuotientBits(QuotientBits)) u_stage (
        .clk_i, .value_i(values[stage]), .value_o(values[stage+1])
    );
  end

endmodule
