// Chooses each column's pivot: the lowest row that has not been a pivot and is non-zero there.
// Rows never move; pi_seq logs the choices instead.
module rainbow_pivot_calc #(
    parameter  int N         = 2,
    parameter  int Bits      = 8,
    localparam int IndexBits = pqc_pkg::index_bits(N)
) (
    input  logic                   clk_i,
    input  logic                   rst_ni,
    input  logic                   step_i,     // the column's iteration ends with this cycle
    output logic [  IndexBits-1:0] pj_o,       // the column
    output logic                   last_o,
    input  logic [     N*Bits-1:0] column_i,
    output logic [  IndexBits-1:0] pi_o,       // its pivot row
    output logic [          N-1:0] is_pivot_o,
    // From the end of a solve to the start of the next.
    output logic                   valid_o,
    output logic [N*IndexBits-1:0] pi_seq_o
);

  logic [N-1:0] en_q, candidates;
  logic found;

  for (genvar row = 0; row < N; row++) begin : g_row
    assign candidates[row] = en_q[row] && column_i[row*Bits+:Bits] != '0;
    assign is_pivot_o[row] = pi_o == IndexBits'(row);
  end

  pqc_priority_encoder #(.Count(N)) u_encoder (.flags_i(candidates), .any_o(found), .index_o(pi_o));

  assign last_o = pj_o == IndexBits'(N - 1);

  always_ff @(posedge clk_i) begin
    if (step_i) begin
      en_q     <= en_q & ~is_pivot_o;
      pj_o     <= pj_o + 1'b1;
      valid_o  <= found && (valid_o || pj_o == '0);
      pi_seq_o <= (N * IndexBits)'({pi_o, pi_seq_o} >> IndexBits);
    end
    if (!rst_ni || (step_i && last_o)) begin
      en_q <= '1;
      pj_o <= '0;
    end
  end

endmodule
