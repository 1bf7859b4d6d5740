// a * y1 + y2 in Z_P[x]/(x^N + 1) by the NTT, behind the ports of glp_multiplier.
//
// The transformer multiplies, and N + 2 more cycles add y2 or the last result. The transform of a
// is kept until a is written again, so later products with it take one transform less.
module glp_ntt_multiplier #(
    parameter  int N             = 512,
    parameter  int P             = 8383489,
    parameter  int Butterflies   = 1,
    parameter  int PipelineDepth = 23,  // at least 6
    parameter  int SmallBits     = 16,  // the width of y1 and y2, which are signed
    parameter      TwiddleFile   = "",
    localparam int Width         = $clog2(P),
    localparam int IndexBits     = $clog2(N)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic                 clear_i,       // back to idle; while running, a is lost too
    input  logic                 start_i,
    input  logic                 accumulate_i,  // with start_i: add the last result, not y2
    output logic                 idle_o,
    output logic                 done_o,
    input  logic                 write_a_i,
    input  logic                 write_y1_i,
    input  logic                 write_y2_i,
    input  logic [IndexBits-1:0] write_index_i,
    input  logic [    Width-1:0] a_i,
    input  logic [SmallBits-1:0] y1_i,
    input  logic [SmallBits-1:0] y2_i,
    input  logic                 read_i,        // while not running; data follows a cycle later
    input  logic [IndexBits-1:0] read_index_i,
    output logic [    Width-1:0] result_o,
    output logic [SmallBits-1:0] y1_o,
    output logic [SmallBits-1:0] y2_o
);

  localparam logic [1:0] Idle = 2'd0, Run = 2'd1, Done = 2'd2;

  logic [1:0] stage_q;
  logic [IndexBits:0] fetch_index_q;
  logic [IndexBits-1:0] addend_index, retire_index;
  logic [Width-1:0] product, product_q, addend_q, sum;
  logic [2:0] unused_phase;
  logic accumulates_q, has_new_a_q, running, multiplied, adds, retires, unused_idle;

  function automatic logic [Width-1:0] residue(input logic [SmallBits-1:0] value);
    residue = Width'($signed(value)) + (value[SmallBits-1] ? Width'(P) : '0);
  endfunction

  assign idle_o       = stage_q == Idle;
  assign running      = stage_q[0];
  assign done_o       = stage_q[1];
  assign adds         = running && multiplied;
  assign retires      = adds && fetch_index_q[IndexBits:1] != '0;
  assign retire_index = fetch_index_q[IndexBits-1:0] - IndexBits'(2);
  assign addend_index = running ? fetch_index_q[IndexBits-1:0] : read_index_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || clear_i) stage_q <= Idle;
    else if (start_i) stage_q <= Run;
    else if (adds && fetch_index_q[IndexBits] && fetch_index_q[0]) stage_q <= Done;

    if (start_i) begin
      accumulates_q <= accumulate_i;
      has_new_a_q   <= 1'b0;
      fetch_index_q <= '0;
    end else begin
      if (write_a_i) has_new_a_q <= 1'b1;
      if (adds) fetch_index_q <= fetch_index_q + 1'b1;
    end

    product_q <= product;
    addend_q  <= accumulates_q ? result_o : residue(y2_o);
  end

  // The transformer works on y1 in its place a, and keeps our a in its place b.
  lattice_ntt_transformer #(
      .N(N), .Q(P), .Butterflies(Butterflies), .PipelineDepth(PipelineDepth), .TwiddleFile(TwiddleFile)
  ) u_transformer (
      .clk_i,
      .clear_i    (!rst_ni || clear_i),
      .start_i,
      .operation_i(lattice_ntt_pkg::OpMultiply),
      .keeps_b_i  (!has_new_a_q),
      .phase_o    (unused_phase),
      .idle_o     (unused_idle),
      .done_o     (multiplied),
      .write_a_i  (write_y1_i),
      .write_b_i  (write_a_i),
      .read_i     (adds),
      .spectrum_i (1'b0),
      .index_i    (running ? fetch_index_q[IndexBits-1:0] : write_index_i),
      .a_i        (residue(y1_i)),
      .b_i        (a_i),
      .value_o    (product)
  );
  pqc_mod_add #(.Q(P)) u_sum (.a_i(product_q), .b_i(addend_q), .sum_o(sum));

  pqc_ram #(.Depth(N), .Width(SmallBits)) u_y1 (
      .clk_i, .write_i(write_y1_i), .write_address_i(write_index_i), .write_data_i(y1_i),
      .read_i, .read_address_i(read_index_i), .read_data_o(y1_o)
  );
  pqc_ram #(.Depth(N), .Width(SmallBits)) u_y2 (
      .clk_i, .write_i(write_y2_i), .write_address_i(write_index_i), .write_data_i(y2_i),
      .read_i(adds || read_i), .read_address_i(addend_index), .read_data_o(y2_o)
  );
  pqc_ram #(.Depth(N), .Width(Width)) u_result (
      .clk_i, .write_i(retires), .write_address_i(retire_index), .write_data_i(sum),
      .read_i(adds || read_i), .read_address_i(addend_index), .read_data_o(result_o)
  );

endmodule
