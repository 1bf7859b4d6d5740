// One term's share of a column of s * c: plus or minus a coefficient of each secret, a cycle later.
module glp_sparse_lane #(
    parameter  int N         = 512,
    parameter  int Ways      = 1,
    localparam int IndexBits = pqc_pkg::index_bits(N)
) (
    input  logic                 clk_i,
    input  logic                 write_i,
    input  logic [IndexBits-1:0] write_index_i,
    input  logic [   2*Ways-1:0] secret_i,
    input  logic                 used_i,  // the lane has a term in this step
    input  logic [  IndexBits:0] term_i,  // {negative, position}
    input  logic [IndexBits-1:0] column_i,
    output logic [   2*Ways-1:0] shares_o
);

  logic wraps, used_q, negates_q;
  logic [IndexBits-1:0] index;
  logic [2*Ways-1:0] secret;

  assign {wraps, index} = {1'b0, column_i} - {1'b0, term_i[IndexBits-1:0]};

  always_ff @(posedge clk_i) begin
    used_q    <= used_i;
    negates_q <= wraps ^ term_i[IndexBits];
  end

  pqc_ram #(.Depth(N), .Width(2 * Ways)) u_secret (
      .clk_i, .write_i, .write_address_i(write_index_i), .write_data_i(secret_i),
      .read_i(used_i), .read_address_i(index), .read_data_o(secret)
  );

  for (genvar way = 0; way < Ways; way++) begin : g_way
    assign shares_o[2*way+:2] = used_q && secret[2*way] ? {secret[2*way+1] ^ negates_q, 1'b1} : '0;
  end

endmodule
