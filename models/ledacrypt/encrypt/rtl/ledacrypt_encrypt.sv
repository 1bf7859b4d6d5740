// LEDAcrypt encryption around either multiplier, with key blocks M, error blocks e and message
// blocks u:
//
//   kem   sends e[N0-1] + sum of M[j] * e[j]
//   pkc   sends each u[j] + e[j], then e[N0-1] + sum of M[j] * u[j]; it needs the dense multiplier
module ledacrypt_encrypt #(
    parameter  int P               = 14939,
    parameter  int N0              = 2,
    parameter  int T               = 136,
    parameter  int Multiplier      = 0,      // 0 sparse, 1 dense
    parameter  int Bw              = 64,
    parameter  int Cores           = 10,     // of the sparse multiplier
    parameter  int PipelineDepth   = 5,
    parameter  int Multipliers     = 3,      // of the dense multiplier
    parameter  int KaratsubaLevels = 1,
    parameter  int HandshakeCycles = 2,
    localparam int Words           = pqc_pkg::ceil_div(P, Bw),
    localparam int PositionBits    = pqc_pkg::index_bits(Words) + pqc_pkg::index_bits(Bw),
    localparam int WeightBits      = pqc_pkg::count_bits(T),
    localparam int ErrorBits       = WeightBits > PositionBits ? WeightBits : PositionBits
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic                 start_valid_i,
    output logic                 start_ready_o,
    input  logic                 start_data_i,
    input  logic                 start_last_i,
    input  logic                 key_valid_i,
    output logic                 key_ready_o,
    input  logic [       Bw-1:0] key_data_i,
    input  logic                 key_last_i,
    input  logic                 error_valid_i,
    output logic                 error_ready_o,
    input  logic [ErrorBits-1:0] error_data_i,
    input  logic                 error_last_i,
    input  logic                 message_valid_i,
    output logic                 message_ready_o,
    input  logic [       Bw-1:0] message_data_i,
    input  logic                 message_last_i,
    output logic                 ciphertext_valid_o,
    input  logic                 ciphertext_ready_i,
    output logic [       Bw-1:0] ciphertext_data_o,
    output logic                 ciphertext_last_o,
    output logic [          7:0] phase_o
);

  localparam bit IsDense = Multiplier == 1;

  logic [1:0] opcode;
  logic [WeightBits-1:0] remaining;
  logic [Bw-1:0] dense, product, error_word;
  logic commands, acknowledged, is_pkc, wants_weight, wants_key, wants_operand, outputs;
  logic dense_valid, dense_ready, positions_ready, product_valid, product_ready, product_last;
  logic loads_message, loads_error, takes_position, error_word_valid, sends;

  // Every unit counts its words itself, and only the sparse multiplier needs a block's weight.
  logic unused;
  assign unused = ^{start_last_i, key_last_i, error_last_i, message_last_i, product_last, remaining};

  // A message word goes to the multiplier and, with its errors, straight out.
  assign loads_message = IsDense && wants_operand && is_pkc;
  assign loads_error = IsDense && wants_operand && !is_pkc;
  assign ciphertext_valid_o = error_word_valid && !loads_error;
  assign ciphertext_data_o = error_word ^ (loads_message ? message_data_i : product);
  assign sends = ciphertext_valid_o && ciphertext_ready_i;

  assign dense = loads_message ? message_data_i : loads_error ? error_word : key_data_i;
  assign dense_valid = loads_message ? sends : loads_error ? error_word_valid : wants_key && key_valid_i;
  assign product_ready = outputs && sends;
  assign start_ready_o = outputs && acknowledged;
  assign key_ready_o = wants_key && dense_ready;
  assign message_ready_o = loads_message && sends;
  assign error_ready_o = wants_weight || takes_position || positions_ready;

  ledacrypt_encrypt_sequencer #(.Products(N0 - 1), .Words(Words)) u_sequencer (
      .key_fires_i    (key_valid_i && key_ready_o),
      .acknowledged_i (acknowledged),
      .commands_o     (commands),
      .opcode_o       (opcode),
      .is_pkc_o       (is_pkc),
      .wants_weight_o (wants_weight),
      .wants_key_o    (wants_key),
      .wants_operand_o(wants_operand),
      .outputs_o      (outputs),
      .*
  );

  ledacrypt_encrypt_error_expander #(.Bw(Bw), .Words(Words), .WeightBits(WeightBits)) u_error_expander (
      .clk_i,
      .starts_i        (wants_weight && error_valid_i),
      .weight_i        (error_data_i[WeightBits-1:0]),
      .position_valid_i(error_valid_i),
      .position_i      (error_data_i[PositionBits-1:0]),
      .takes_position_o(takes_position),
      .remaining_o     (remaining),
      .wanted_i        (product_valid || (dense_ready && (loads_error || (loads_message && message_valid_i)))),
      .word_valid_o    (error_word_valid),
      .word_taken_i    (loads_error ? error_word_valid : sends),
      .word_o          (error_word),
      .is_last_o       (ciphertext_last_o)
  );

  if (IsDense) begin : g_dense
    assign positions_ready = 1'b0;
    ledacrypt_ddm #(
        .P(P), .Bw(Bw), .Multipliers(Multipliers), .KaratsubaLevels(KaratsubaLevels),
        .HandshakeCycles(HandshakeCycles)
    ) u_ddm (
        .clk_i,
        .rst_ni,
        .command_valid_i(commands),
        .command_ready_o(acknowledged),
        .command_data_i (opcode),
        .command_last_i (1'b0),
        .dense_valid_i  (dense_valid),
        .dense_ready_o  (dense_ready),
        .dense_data_i   (dense),
        .dense_last_i   (1'b0),
        .product_valid_o(product_valid),
        .product_ready_i(product_ready),
        .product_data_o (product),
        .product_last_o (product_last),
        .phase_o
    );
  end else begin : g_sparse
    ledacrypt_sdm #(
        .P(P), .Weight(T), .Bw(Bw), .Cores(Cores), .PipelineDepth(PipelineDepth),
        .HandshakeCycles(HandshakeCycles)
    ) u_sdm (
        .clk_i,
        .rst_ni,
        .command_valid_i  (commands),
        .command_ready_o  (acknowledged),
        .command_data_i   ({remaining, opcode}),
        .command_last_i   (1'b0),
        .dense_valid_i    (dense_valid),
        .dense_ready_o    (dense_ready),
        .dense_data_i     (dense),
        .dense_last_i     (1'b0),
        .positions_valid_i(error_valid_i),
        .positions_ready_o(positions_ready),
        .positions_data_i (error_data_i[PositionBits-1:0]),
        .positions_last_i (1'b0),
        .product_valid_o  (product_valid),
        .product_ready_i  (product_ready),
        .product_data_o   (product),
        .product_last_o   (product_last),
        .phase_o
    );
  end

endmodule
