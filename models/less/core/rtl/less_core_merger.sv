// Merge-sorts the indices of M columns. One cycle fetches the two heads' indices and first words,
// and each of the next Words cycles compares a word of both, so the time does not depend on the data.
module less_core_merger #(
    parameter  int M           = 2,
    parameter  int Words       = 1,
    localparam int IndexBits   = pqc_pkg::index_bits(M),
    localparam int AddressBits = pqc_pkg::index_bits(M * Words)
) (
    input  logic                   clk_i,
    input  logic                   rst_ni,
    input  logic                   sort_i,
    output logic                   busy_o,
    output logic [AddressBits-1:0] base_o,           // of the word to read
    output logic [  IndexBits-1:0] left_column_o,    // once sorted, the column at place_i
    output logic [  IndexBits-1:0] right_column_o,
    output logic                   last_word_o,
    input  logic                   greater_i,
    input  logic                   less_i,
    input  logic [  IndexBits-1:0] place_i
);

  localparam int Bits = IndexBits + 1;

  function automatic logic [Bits-1:0] clipped(input logic [Bits:0] place);
    clipped = place > (Bits + 1)'(M) ? Bits'(M) : place[Bits-1:0];
  endfunction

  logic [Bits-1:0] run_q, left_q, left_end_q, right_q, right_end_q, next_run, next_left, next_right;
  logic [IndexBits-1:0] merged, left_place;
  logic [pqc_pkg::index_bits(Words)-1:0] unused_word;
  logic [2*IndexBits-1:0] heads;
  logic compares_q, side_q, is_identity_q, decided_q, greater_q, greater, emits, takes_right, last_merged, starts_runs;

  assign greater = decided_q ? greater_q : greater_i;
  assign emits = compares_q && last_word_o;
  assign takes_right = left_q == left_end_q || (right_q != right_end_q && greater);
  assign left_place = busy_o ? left_q[IndexBits-1:0] : place_i;
  assign left_column_o = is_identity_q ? left_place : heads[0+:IndexBits];
  assign right_column_o = is_identity_q ? right_q[IndexBits-1:0] : heads[IndexBits+:IndexBits];

  assign starts_runs = sort_i || (emits && Bits'(merged) + 1'b1 == right_end_q);
  assign next_run = sort_i ? Bits'(1) : last_merged ? run_q << 1 : run_q;
  assign next_left = sort_i || last_merged ? '0 : right_end_q;
  assign next_right = clipped({1'b0, next_left} + {1'b0, next_run});

  less_core_counter #(.Limit(Words)) u_word (
      .clk_i, .clear_i(sort_i), .step_i(compares_q), .value_o(unused_word), .last_o(last_word_o)
  );
  less_core_counter #(.Limit(M)) u_merged (
      .clk_i, .clear_i(sort_i), .step_i(emits), .value_o(merged), .last_o(last_merged)
  );
  // A pass reads one side of the order and writes the other. Each head has a copy.
  for (genvar copy = 0; copy < 2; copy++) begin : g_order
    localparam bit IsRight = copy == 1;
    pqc_async_ram #(.Depth(2 << IndexBits), .Width(IndexBits)) u_order (
        .clk_i,
        .write_i        (emits),
        .write_address_i({!side_q, merged}),
        .write_data_i   (takes_right ? right_column_o : left_column_o),
        .read_address_i ({side_q, IsRight ? right_q[IndexBits-1:0] : left_place}),
        .read_data_o    (heads[copy*IndexBits+:IndexBits])
    );
  end

  always_ff @(posedge clk_i) begin
    compares_q <= busy_o && !emits;
    base_o <= busy_o && !emits ? base_o + AddressBits'(M) : '0;
    decided_q <= compares_q && (decided_q || greater_i || less_i);
    greater_q <= greater;
    if (emits && takes_right) right_q <= right_q + 1'b1;
    if (emits && !takes_right) left_q <= left_q + 1'b1;
    if (starts_runs) begin
      run_q <= next_run;
      left_q <= next_left;
      left_end_q <= next_right;
      right_q <= next_right;
      right_end_q <= clipped({1'b0, next_left} + {next_run, 1'b0});
    end
    if (emits && last_merged) begin
      side_q <= !side_q;
      is_identity_q <= 1'b0;
      if (run_q[IndexBits-1]) busy_o <= 1'b0;
    end

    if (sort_i) begin
      busy_o <= M > 1;
      side_q <= 1'b0;
      is_identity_q <= 1'b1;
    end
    if (!rst_ni) begin
      busy_o <= 1'b0;
      compares_q <= 1'b0;
    end
  end

endmodule
