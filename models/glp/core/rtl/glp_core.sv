// GLP key generation, signing and verification on Engines engines that share two streams.
//
// A request's header names its engine, and waits until that engine is idle. "Sign the next message"
// is allowed only after a signature on the same engine. The reply stream stays with an engine while
// that has words to send; passing it to the lowest engine that waits takes a cycle. phase_o is the
// phase of the engine addressed last.
//
// Two signatures made with the same seed and counter give the secret key away.
module glp_core #(
    parameter  int N               = 512,
    parameter  int P               = 8383489,
    parameter  int K               = 16384,
    parameter  int Signer          = 1,  // 0 builds a verifier alone
    parameter  int Engines         = 1,
    parameter  int Multipliers     = 7,
    parameter  int BufferDepth     = 4,
    parameter  int Lanes           = 1,
    parameter  int PipelineDepth   = 23,
    parameter  int SparseLanes     = 1,
    parameter  int MessageCapacity = 1024,
    parameter  int MultiplierUnit  = 0,  // 0 schoolbook; 1 an NTT of Lanes butterflies
    parameter      TwiddleFile     = "lattice_ntt_twiddles.hex",  // only for the NTT
    localparam int EngineBits      = pqc_pkg::index_bits(Engines),
    localparam int ColumnBits      = glp_pkg::entry_bits(P, K) + 2,
    localparam int PayloadBits     = glp_pkg::payload_bits(N, P, K)
) (
    input  logic                              clk_i,
    input  logic                              clk_front_end_i,
    input  logic                              rst_ni,
    input  logic                              request_valid_i,
    output logic                              request_ready_o,
    input  logic [            ColumnBits-1:0] request_data_i,
    input  logic                              request_last_i,
    output logic                              reply_valid_o,
    input  logic                              reply_ready_i,
    output logic [EngineBits+PayloadBits-1:0] reply_data_o,
    output logic                              reply_last_o,
    output logic [                       7:0] phase_o
);

  logic rst_front_end_n, in_packet_q, any_valid;
  logic [EngineBits-1:0] target_q, owner_q, named, addressed, lowest_valid;
  logic [Engines-1:0] ready, valid;
  logic [Engines*(PayloadBits+1)-1:0] replies;
  logic [Engines*4-1:0] phases;

  pqc_synchroniser u_reset (
      .clk_i(clk_front_end_i), .rst_ni(1'b1), .data_i(rst_ni), .data_o(rst_front_end_n)
  );

  // A header has six bits of the engine's number below the message's length, and any more above it.
  if (EngineBits > 6) begin : g_split_number
    assign named = {request_data_i[25+:EngineBits-6], request_data_i[3+:6]};
  end else begin : g_whole_number
    assign named = request_data_i[3+:EngineBits];
  end

  assign addressed = request_valid_i && !in_packet_q ? named : target_q;
  assign request_ready_o = ready[addressed];
  assign reply_valid_o = valid[owner_q];
  assign reply_data_o[PayloadBits+:EngineBits] = owner_q;
  assign phase_o[7:4] = '0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {in_packet_q, target_q, owner_q} <= '0;
    end else begin
      if (request_valid_i && request_ready_o) {in_packet_q, target_q} <= {!request_last_i, addressed};
      if (!reply_valid_o && any_valid) owner_q <= lowest_valid;
    end
  end

  for (genvar index = 0; index < Engines; index++) begin : g_engine
    glp_engine #(
        .N(N), .P(P), .K(K), .Signer(Signer), .Multipliers(Multipliers), .BufferDepth(BufferDepth),
        .Lanes(Lanes), .PipelineDepth(PipelineDepth), .SparseLanes(SparseLanes),
        .MessageCapacity(MessageCapacity), .MultiplierUnit(MultiplierUnit), .TwiddleFile(TwiddleFile)
    ) u_engine (
        .clk_i,
        .rst_ni,
        .clk_front_end_i,
        .rst_front_end_ni(rst_front_end_n),
        .request_valid_i (request_valid_i && addressed == EngineBits'(index)),
        .request_ready_o (ready[index]),
        .request_data_i,
        .reply_valid_o   (valid[index]),
        .reply_ready_i   (reply_ready_i && owner_q == EngineBits'(index)),
        .reply_data_o    (replies[index*(PayloadBits+1)+:PayloadBits]),
        .reply_last_o    (replies[index*(PayloadBits+1)+PayloadBits]),
        .phase_o         (phases[4*index+:4])
    );
  end

  pqc_priority_encoder #(.Count(Engines)) u_lowest (
      .flags_i(valid), .any_o(any_valid), .index_o(lowest_valid)
  );
  pqc_select #(.Count(Engines), .Width(PayloadBits + 1)) u_reply (
      .words_i(replies), .index_i(owner_q), .word_o({reply_last_o, reply_data_o[0+:PayloadBits]})
  );
  pqc_select #(.Count(Engines), .Width(4)) u_phase (
      .words_i(phases), .index_i(target_q), .word_o(phase_o[3:0])
  );

endmodule
