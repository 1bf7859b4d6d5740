// Holds the candidate, and replaces it with the signature column by column as the sparse multiplier
// delivers z1 and z2. A column's verdict comes three cycles after its last terms.
module glp_compressor #(
    parameter  int N           = 512,
    parameter  int P           = 8383489,
    parameter  int K           = 16384,
    parameter  int SparseLanes = 1,
    localparam int IndexBits   = $clog2(N),
    localparam int EntryBits   = glp_pkg::entry_bits(P, K),
    localparam int FieldBits   = glp_pkg::field_bits(K),
    localparam int HashBits    = glp_pkg::hash_bits(N)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic                 write_secret_i,
    input  logic [IndexBits-1:0] secret_index_i,
    input  logic [          3:0] secret_i,
    input  logic                 store_i,
    input  logic [IndexBits-1:0] store_index_i,
    input  logic [EntryBits-1:0] entry_i,
    input  logic [FieldBits-1:0] low_i,
    input  logic                 start_i,
    input  logic [ HashBits-1:0] digest_i,
    output logic                 ends_o,  // this column ends the attempt
    output logic [          1:0] verdict_o,
    output logic [IndexBits-1:0] column_o,
    input  logic                 read_i,
    input  logic [IndexBits-1:0] read_index_i,
    output logic [EntryBits+1:0] read_data_o
);

  localparam int Width = $clog2(P);
  localparam int YBits = glp_pkg::y_bits(K);
  localparam int ZBits = YBits + 1;
  localparam int Bound = K - glp_pkg::Weight;
  localparam int MostEscapes = 32'((64'd6 * 64'(Bound) * 64'(N) + 64'(P) - 64'd1) / 64'(P));
  localparam int EscapeBits = $clog2(MostEscapes + 1);

  logic active, z_valid, in_range, escapes, too_many, valid_q, in_range_q;
  logic [pqc_pkg::index_bits(glp_pkg::Weight/SparseLanes)-1:0] step;
  logic [SparseLanes*(IndexBits+1)-1:0] terms;
  logic [IndexBits-1:0] column, z_column;
  logic [FieldBits+EntryBits-1:0] stored, signature;
  logic [ZBits-1:0] z1, z2;
  logic [ZBits:0] low;  // signed, and up to three times the bound
  logic [Width:0] shifted;
  logic [Width-1:0] r_q;
  logic [FieldBits-1:0] low_q, first_q, second_q;
  logic [1:0] tag_q;
  logic [EscapeBits-1:0] escapes_q;
  logic unused_z1;

  // r - z2 has another high part than r just when z2 takes r's low part out of its range, so the
  // division done for the hash serves again. It escapes within Bound of where centring wraps.
  assign low       = (ZBits + 1)'(low_q) - {z2[ZBits-1], z2};
  assign shifted   = {1'b0, r_q} - (Width + 1)'($signed(z2));
  assign escapes   = shifted > (Width + 1)'(P / 2 - Bound) && shifted <= (Width + 1)'(P / 2 + Bound);
  assign unused_z1 = ^z1[ZBits-1:FieldBits];

  assign too_many  = tag_q == glp_pkg::Escape && escapes_q == EscapeBits'(MostEscapes);
  assign ends_o    = valid_q && (!in_range_q || too_many || (&column_o));
  assign verdict_o = !in_range_q ? glp_pkg::Range : too_many ? glp_pkg::Escapes : glp_pkg::Accept;

  always_ff @(posedge clk_i) begin
    r_q <= stored[0+:Width];
    low_q <= stored[EntryBits+:FieldBits];
    in_range_q <= in_range;
    column_o <= z_column;
    first_q <= z1[FieldBits-1:0] + FieldBits'(Bound);
    second_q <= escapes ? z2[FieldBits-1:0] + FieldBits'(Bound) : '0;
    tag_q <= escapes ? glp_pkg::Escape : low[ZBits] ? glp_pkg::Up
           : low > (ZBits + 1)'(2 * Bound) ? glp_pkg::Down : glp_pkg::Same;
    if (!rst_ni || ends_o) begin
      valid_q   <= 1'b0;
      escapes_q <= '0;
    end else begin
      valid_q <= z_valid;
      if (valid_q && tag_q == glp_pkg::Escape) escapes_q <= escapes_q + 1'b1;
    end
  end

  // Neither r nor more of z2 than the signature holds may leave: they would reveal the key.
  assign signature   = {FieldBits'(tag_q), YBits'(second_q), YBits'(first_q), Width'(0)};
  assign read_data_o = stored[EntryBits+1:0];

  pqc_ram #(.Depth(N), .Width(FieldBits + EntryBits)) u_columns (
      .clk_i,
      .write_i        (store_i || valid_q),
      .write_address_i(valid_q ? column_o : store_index_i),
      .write_data_i   (valid_q ? signature : {low_i, entry_i}),
      .read_i         (active || read_i),
      .read_address_i (active ? column : read_index_i),
      .read_data_o    (stored)
  );

  glp_terms #(.N(N), .Lanes(SparseLanes)) u_terms (.digest_i, .step_i(step), .terms_o(terms));

  glp_sparse_multiplier #(
      .N(N), .K(K), .Weight(glp_pkg::Weight), .Lanes(SparseLanes), .Ways(2)
  ) u_sparse_multiplier (
      .clk_i,
      .rst_ni,
      .write_i      (write_secret_i),
      .write_index_i(secret_index_i),
      .secret_i,
      .start_i,
      .stop_i       (ends_o),
      .active_o     (active),
      .step_o       (step),
      .terms_i      (terms),
      .column_o     (column),
      .y_i          (stored[Width+:2*YBits]),
      .z_valid_o    (z_valid),
      .z_column_o   (z_column),
      .z_o          ({z2, z1}),
      .in_range_o   (in_range)
  );

endmodule
