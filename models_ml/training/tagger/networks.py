"""The two networks. Each scores every state of every word, and whether the text is one whole reference."""

from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertConfig, BertModel

from models_ml.tag.features import BUCKETS
from models_ml.tag.states import OUTSIDE, POSSIBLE, STATES

PRETRAINED = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LAYERS = 4
WIDTH = 384
FEATURE_WIDTH = 48


class Network(nn.Module):
    """What both share: hashed features, a BiLSTM on top, and a linear-chain CRF."""

    def __init__(self, width: int, hidden: int, layers: int) -> None:
        super().__init__()
        self.features = nn.Embedding(BUCKETS, FEATURE_WIDTH, padding_idx=0)
        # Small, so that a feature never seen in training says next to nothing.
        self.features.weight.data.mul_(0.02)
        self.lstm = nn.LSTM(width, hidden, layers, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(0.15)
        self.states = nn.Linear(2 * hidden, STATES)
        self.whole = nn.Sequential(nn.Linear(4 * hidden, 64), nn.ReLU(), nn.Linear(64, 1))
        self.moves = nn.Parameter(torch.zeros(STATES, STATES))

    def read(self, vectors: Tensor, features: Tensor) -> Tensor:
        raise NotImplementedError

    def forward(self, vectors: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        hashed = self.features(features)
        # The gap before, the word and the gap after, side by side.
        hashed = torch.cat([hashed[:, :, :3].sum(2), hashed[:, :, 3:7].sum(2), hashed[:, :, 7:].sum(2)], -1)
        hidden = self.lstm(self.dropout(self.read(functional.layer_norm(vectors, [WIDTH]), hashed)))[0]
        whole = self.whole(torch.cat([hidden.mean(1), hidden.amax(1)], -1))[:, 0]
        return self.states(self.dropout(hidden)), whole

    def transitions(self) -> Tensor:
        """The weight (not its logarithm) of going from a row's state to a column's."""
        return self.moves.exp() * self.moves.new_tensor(POSSIBLE)

    def surprise(self, scores: Tensor, admitted: Tensor) -> Tensor:
        """Minus the log probability of all the admitted labellings together."""
        scores = scores.float().log_softmax(-1).clamp(min=-25).exp()
        weights, transitions = torch.cat([scores, scores * admitted]), self.transitions()
        reach, totals = transitions[OUTSIDE], []
        for step in weights.unbind(1):
            reach = reach * step
            totals.append(reach.sum(-1, keepdim=True))
            reach = (reach / totals[-1]) @ transitions
        everything, right = (torch.cat(totals, 1).log().sum(1) + reach[:, OUTSIDE].log()).chunk(2)
        return everything - right


class Light(Network):
    """A BiLSTM over BERT's word embeddings, which settles the plain references."""

    def __init__(self) -> None:
        super().__init__(width=192, hidden=128, layers=2)
        self.mix = nn.Sequential(nn.Linear(WIDTH, 192), nn.Dropout(0.1))
        self.mix_features = nn.Linear(3 * FEATURE_WIDTH, 192)

    def read(self, vectors: Tensor, features: Tensor) -> Tensor:
        return functional.gelu(self.mix(vectors) + self.mix_features(features))


class Bert(Network):
    """The first layers of the pretrained encoder, fine-tuned."""

    def __init__(self) -> None:
        super().__init__(width=WIDTH + 3 * FEATURE_WIDTH, hidden=128, layers=1)
        config = BertConfig(
            vocab_size=1,
            hidden_size=WIDTH,
            num_hidden_layers=LAYERS,
            num_attention_heads=12,
            intermediate_size=4 * WIDTH,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        config._attn_implementation = "eager"  # twice as fast as the default on a CPU in bfloat16
        self.bert = BertModel(config, add_pooling_layer=False)
        self.mix_features = nn.Linear(3 * FEATURE_WIDTH, WIDTH)
        self.ends = nn.Parameter(torch.zeros(2, WIDTH))

    def pretrained(self) -> Self:
        weights = BertModel.from_pretrained(PRETRAINED).state_dict()
        self.ends.data.copy_(weights.pop("embeddings.word_embeddings.weight")[[0, 2]])
        self.bert.load_state_dict(weights, strict=False)
        return self

    def read(self, vectors: Tensor, features: Tensor) -> Tensor:
        # 0.021 is the spread of the pretrained word embeddings.
        words = 0.021 * self.dropout(vectors + self.mix_features(features))
        ends = self.ends.expand(words.shape[0], 2, WIDTH)
        embedded = self.bert.embeddings
        words = torch.cat([ends[:, :1], words, ends[:, 1:]], 1) + embedded.token_type_embeddings.weight[0]
        words = embedded.LayerNorm(words + embedded.position_embeddings.weight[: words.shape[1]])
        return torch.cat([self.bert.encoder(words).last_hidden_state[:, 1:-1], features], -1)
