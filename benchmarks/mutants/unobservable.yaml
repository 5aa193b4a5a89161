# Mutants that no call on both sides can show, and that no rule excuses. All are model-labelled.
# Under each reason stand FILE:FUNCTION and the digests that complete the ids, for torch 2.13.
# docs/mutants.md says when an entry is right.

both values give the same result here:
  nn/functional/activation.h:multi_head_attention_forward: [2bbd89, 3e04ac, 7bb754, da03d3]
  nn/functional/embedding.h:embedding: [3c9aaa]
  nn/functional/embedding.h:embedding_bag: [e37974]
  nn/functional/normalization.h:local_response_norm: [2de489, 30af68, 654126, 96f217, b80e2e, f132bc, fd70b1]
  nn/functional/pooling.h:lp_pool1d: [7909aa]
  nn/functional/pooling.h:lp_pool2d: [7909aa]
  nn/functional/pooling.h:lp_pool3d: [7909aa]
  nn/functional/upsampling.h:interpolate: [68c8f1]
  nn/functional/vision.h:grid_sample: [490c1f, e37974]
  nn/utils/rnn.h:invert_permutation: [0e1b8b]

it changes only a message, a warning or a log entry:
  nn/functional/dropout.h:dropout2d: [a06b0f]
  nn/functional/dropout.h:dropout3d: [322823]
  nn/functional/upsampling.h:_interp_output_size: [1a1a55, 5f577f, a78915, b837ad, de3d03, dff71d]

it only weakens a check that every shared call passes:
  nn/functional/activation.h:multi_head_attention_forward: [0ffb15, 9a516f]
  nn/functional/pooling.h:fractional_max_pool2d_with_indices: [736186]
  nn/functional/pooling.h:fractional_max_pool3d_with_indices: [736186]
  nn/functional/upsampling.h:_interp_output_size: [736186]
  nn/functional/upsampling.h:interpolate: [22b8c8, b0a206, b8d252]

no shared call reaches this code:
  nn/functional/activation.h:multi_head_attention_forward: [095d6e, 6529b6, 8e513d, b6e26e]
  nn/functional/embedding.h:embedding_bag: [b8d252]
  nn/functional/loss.h:multilabel_soft_margin_loss: [654126, 736186]
  nn/functional/loss.h:triplet_margin_with_distance_loss: [0bcaa9, 654126, 736186]
  nn/functional/padding.h:pad: [654126]

only an option, a method or a kind of argument that the other side lacks shows it:
  nn/functional/loss.h:smooth_l1_loss: [bd5fa4]

only another device shows it:
  nn/functional/embedding.h:embedding_bag: [f19ec5]
  nn/functional/normalization.h:group_norm: [1b7c40]
  nn/utils/convert_parameters.h:parameters_to_vector: [9832d2]
  nn/utils/convert_parameters.h:vector_to_parameters: [9832d2]
  nn/utils/rnn.h:PackedSequence: [bd5fa4]
  nn/utils/rnn.h:invert_permutation: [20ce11]

the default is the value that was passed:
  nn/functional/activation.h:multi_head_attention_forward: [84f901, c18c13, cd20cf]
  nn/functional/pooling.h:avg_pool1d: [cf2311]
  nn/functional/upsampling.h:interpolate: [d925ef]
  nn/utils/rnn.h:pack_padded_sequence: [3f59d1]

the kernel or a later step does the same:
  nn/functional/embedding.h:embedding: [f24e62]
  nn/functional/loss.h:binary_cross_entropy: [196baa]
  nn/utils/rnn.h:to: [fc98cd]

the kernel or a later step refuses the same calls:
  nn/functional/activation.h:glu: [bd5fa4]
  nn/functional/activation.h:multi_head_attention_forward: [16ad9a, 22b8c8, d4acc4, e2271d]
  nn/functional/dropout.h:_dropoutNd_helper: [56807e, 822b64, bd5fa4]
  nn/functional/dropout.h:alpha_dropout: [56807e, 654126, bd5fa4]
  nn/functional/dropout.h:dropout: [56807e, 822b64]
  nn/functional/dropout.h:feature_alpha_dropout: [0217be, 56807e, 654126, bd5fa4]
  nn/functional/embedding.h:embedding_bag: [0528e1, 6348de, 654126, fd511f]
  nn/functional/loss.h:multi_margin_loss: [8410e1, 9efc6f, bd5fa4]
  nn/functional/loss.h:nll_loss: [fd70b1]
  nn/functional/normalization.h:local_response_norm: [bd5fa4]
  nn/functional/pooling.h:fractional_max_pool2d_with_indices: [654126, bd5fa4]
  nn/functional/pooling.h:fractional_max_pool3d_with_indices: [bd5fa4]
  nn/functional/upsampling.h:_interp_output_size: [654126, bd5fa4]
  nn/functional/upsampling.h:interpolate: [30154f, 5f4715, 822b64, 8410e1, 88d3e1, 929013, eac27a]
  nn/functional/vision.h:affine_grid: [045200, 0528e1, 1db481, 654126, 822b64, 8410e1, f6b915, fd511f]

the operation is symmetric in these arguments:
  nn/functional/activation.h:multi_head_attention_forward: [2d7225, 7dcad3, 904c12, c10aa2, d5868a, e99758, e9beec]
  nn/functional/distance.h:cosine_similarity: [3d2a28]
  nn/functional/loss.h:binary_cross_entropy: [2a9c0b]
  nn/functional/loss.h:cosine_embedding_loss: [2d3ea9, 7dc3ba]
  nn/functional/loss.h:mse_loss: [809052, c15c13]
  nn/functional/loss.h:smooth_l1_loss: [9de8a5, 9fb2eb]
  nn/functional/loss.h:triplet_margin_with_distance_loss: [c46443]

the value is set again before it is read, or is never read:
  nn/functional/embedding.h:embedding_bag: [b13e89]
  nn/functional/vision.h:grid_sample: [0b6e29, b13e89]
